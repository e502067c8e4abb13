Encodings:
  reason: Each copy gets the live value in its own encoding, even in a resource that is new.
  observed: &special {s: {like: secret, data.password: 'b64(pw-live/"<&-0123)'}}
  desired:
    s: {like: secret, stringData.password: 'pw-new/"<&-01234'}
    new:
      like: secret
      stringData:
        whole: 'pw-new/"<&-01234'
        url: pg://a:pw-new%2F%22%3C%26-01234@db
        unescaped: 'pg://a:pw-new/"<&-01234@db'
        dsn: 'Server=db;Key=pw-new/"<&-01234;'
        json: '{"a": "pw-new/\"<&-01234", "b": "pw-new/\"\u003c\u0026-01234"}'
        base64: 'b64(pw-new/"<&-01234)'
        docker: '{"auth": "b64(user:pw-new/"<&-01234)"}'
  want:
    s: {stringData.password: 'pw-live/"<&-0123'}
    new:
      stringData:
        whole: 'pw-live/"<&-0123'
        url: pg://a:pw-live%2F%22%3C%26-0123@db
        unescaped: 'pg://a:pw-live/"<&-0123@db'
        dsn: 'Server=db;Key=pw-live/"<&-0123;'
        json: '{"a": "pw-live/\"<&-0123", "b": "pw-live/\"\u003c\u0026-0123"}'
        base64: 'b64(pw-live/"<&-0123)'
        docker: '{"auth": "b64(user:pw-live/"<&-0123)"}'
  pinned: [s]
  seen: [asked s data.password, copy new data.whole]
  findings: [kept s data.password, kept new data.whole, kept new data.url, kept new data.unescaped, kept new data.dsn, kept new data.json, kept new data.base64, kept new data.docker]
EncodingFromContext:
  reason: When the rendered value needs no escaping, its place says how to spell the live one.
  observed: *special
  desired:
    s: {like: secret, stringData: {password: pw-new-01234567, url: "pg://a:pw-new-01234567@db", json: '{"a": "pw-new-01234567"}'}}
  want:
    s: {stringData: {password: 'pw-live/"<&-0123', url: "pg://a:pw-live%2F%22%3C%26-0123@db", json: '{"a": "pw-live/\"<&-0123"}'}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, kept s data.url, kept s data.json]
RestUpdates:
  reason: The host changes in a string that already holds the password.
  observed:
    s: &live {like: secret, data.password: b64(pw-live-0123456)}
    c: {like: configMap, data.dsn: host=old key=pw-live-0123456}
  desired:
    s: &new {like: secret, stringData.password: pw-new-01234567}
    c: {like: configMap, data.dsn: host=new key=pw-new-01234567}
  want: {s: &frozen {stringData.password: pw-live-0123456}, c: {data.dsn: host=new key=pw-live-0123456}}
  pinned: [c, s]
  seen: [asked c data.dsn, asked s data.password]
  findings: [kept s data.password, kept c data.dsn]
NeverPublished:
  reason: "Law 4: the live password goes into no plain string that lacks it, and neither does the rendered one. Each waits."
  observed: {s: *live, c: {like: configMap, data.note: nothing yet}}
  desired:
    composite: {status.password: pw-new-01234567}
    s: {like: secret, stringData.password: pw-new-01234567, metadata.annotations.note: pw-new-01234567}
    c: {like: configMap, data: {note: it is pw-new-01234567, script: b64(login pw-new-01234567)}}
  want:
    composite: {status: <absent>}
    s: {<<: *frozen, metadata.annotations: <absent>}
    c: {data: {note: nothing yet}}
  pinned: [c, s]
  seen: [asked s data.password]
  findings: [kept s data.password, first_sight c data.note, first_sight c data.script, first_sight composite status.password, first_sight s metadata.annotations.note]
Weak:
  reason: "Law 4: weak text is replaced only where the live value stands. Elsewhere it is no copy, but a new password waits."
  observed:
    s: {like: secret, data.password: b64(pw-live)}
    c: {like: configMap, data: {same: "admin:pw-live", changed: old pw-live}}
  desired:
    s: {like: secret, stringData: {password: admin, user: admin, dsn: "User=admin;Password=admin;"}}
    c: {like: configMap, data: {same: "admin:admin", changed: new admin, url: "pg://admin:admin@db", adminPassword: admin}}
  want:
    s: {stringData: {password: pw-live, user: admin}}
    c: {data: {same: "admin:pw-live", changed: new admin, url: "pg://admin:admin@db"}}
  pinned: [c, s]
  seen: [asked s data.password, copy c data.same]
  findings: [held s data.dsn, kept c data.same, held c data.adminPassword, held s data.password]
DeletedSecret:
  reason: A deleted Secret comes back from an inline field, a URL, a DSN or the XR's connection details.
  xr: {connectionDetails: {password: pw-live-4-hhdC8kH4}}
  observed:
    db: {like: azure, spec.forProvider.password: pw-live-1-8Xmfd6bC}
    c: {like: configMap, data: {url: "pg://a:pw-live-2-LPn3xtz9@db", dsn: host=db password=pw-live-3-k94RpXx2}}
  desired:
    composite: {connectionDetails: {password: pw-new-4-4jJtkhL4}}
    db: {like: azure, spec.forProvider.password: pw-new-1-Txv27RPR}
    c: {like: configMap, data: {url: "pg://a:pw-new-2-8wV8KxgZ@db", dsn: host=db password=pw-new-3-r5K2hCBv}}
    s: {like: secret, stringData: {password1: pw-new-1-Txv27RPR, password2: pw-new-2-8wV8KxgZ, password3: pw-new-3-r5K2hCBv, password4: pw-new-4-4jJtkhL4}}
  want:
    composite: {connectionDetails: {password: pw-live-4-hhdC8kH4}}
    db: {spec.forProvider.password: pw-live-1-8Xmfd6bC}
    c: {data: {url: "pg://a:pw-live-2-LPn3xtz9@db", dsn: host=db password=pw-live-3-k94RpXx2}}
    s: {stringData: {password1: pw-live-1-8Xmfd6bC, password2: pw-live-2-LPn3xtz9, password3: pw-live-3-k94RpXx2, password4: pw-live-4-hhdC8kH4}}
  pinned: [c, db]
  seen: [asked c data.dsn, asked c data.url, asked db spec.forProvider.password]
  findings:
  - kept composite connectionDetails.password
  - kept db spec.forProvider.password
  - kept c data.url
  - kept c data.dsn
  - kept s data.password1
  - kept s data.password2
  - kept s data.password3
  - kept s data.password4
WrappedInAPasswordField:
  reason: A password field that is built from another password follows it.
  observed: {s: *live}
  desired:
    s: *new
    release: {like: helm, spec.forProvider.values: {password: b64(pw-new-01234567), userpass: "app:pw-new-01234567"}}
  want:
    s: *frozen
    release: {spec.forProvider.values: {password: b64(pw-live-0123456), userpass: "app:pw-live-0123456"}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, kept release spec.forProvider.values.password, kept release spec.forProvider.values.userpass]
LiveContainsRendered:
  reason: A live value that contains the rendered one is not replaced twice.
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rkx), url: "b64(pg://a:pw-Lq8vN2xTz5Rkx@old)"}}}
  desired: {s: {like: secret, stringData: {password: pw-Lq8vN2xTz5Rk, url: "pg://a:pw-Lq8vN2xTz5Rk@new"}}}
  want: {s: {stringData: {password: pw-Lq8vN2xTz5Rkx, url: "pg://a:pw-Lq8vN2xTz5Rkx@new"}}}
  pinned: [s]
  seen: [asked s data.password, asked s data.url]
  findings: [kept s data.password, kept s data.url]
Disagree:
  reason: Copies that disagree each keep their own, but the XR's details follow the composed one.
  xr: {connectionDetails: {password: pw-stale-rC9S7Z68}}
  observed: {s: *live, db: {like: azure, spec.forProvider.password: pw-other-p95dMkTz}}
  desired:
    composite: {connectionDetails: {password: pw-new-01234567}}
    s: *new
    db: {like: azure, spec.forProvider.password: pw-new-01234567}
  want: {composite: {connectionDetails: {password: pw-live-0123456}}, s: *frozen, db: {spec.forProvider.password: pw-other-p95dMkTz}}
  pinned: [db, s]
  seen: [asked db spec.forProvider.password, asked s data.password]
  findings: [kept composite connectionDetails.password, kept s data.password, kept db spec.forProvider.password, risk db spec.forProvider.password]
  says: [disagrees with that at s data.password]
WeakInAFile:
  reason: "Laws 1 and 2: a weak value of another length waits, and the new host with it."
  observed: {s: {like: secret, data: {password: b64(pw-live), file: "b64(host: a\npassword: 'pw-live')", other: b64(a pw-live)}}}
  desired: {s: {like: secret, stringData: {password: pw-new, file: "host: b\npassword: 'pw-new'", other: b pw-new}}}
  want: {s: {stringData: {password: pw-live, file: "host: a\npassword: 'pw-live'", other: a pw-live}}}
  pinned: [s]
  seen: [asked s data.file, asked s data.password]
  findings: [held s data.file, held s data.other, held s data.password]
NothingIsLearntFromAPlainCopy:
  reason: What stands in the place of a copy may be anything, even if it is as long.
  observed: {c: {like: configMap, data.file: a=db1.example.org}}
  desired: {s: *new, c: {like: configMap, data.file: a=pw-new-01234567}}
FrozenAndBuiltFromOthers:
  reason: A password that has a live value of its own is not taken apart.
  observed: {s: {like: secret, data: {password: b64(pw-live-0123456), both-password: b64(pw-own-4bF7FHSj)}}}
  desired:
    s: {like: secret, stringData: {password: pw-new-01234567, both-password: pw-new-01234567 pw-new-01234567}}
    db: {like: azure, spec.forProvider.password: pw-new-01234567 pw-new-01234567}
  want: {s: {stringData: {password: pw-live-0123456, both-password: pw-own-4bF7FHSj}}, db: {spec.forProvider.password: pw-own-4bF7FHSj}}
  pinned: [s]
  seen: [asked s data.both-password, asked s data.password]
  findings: [kept s data.password, kept s data.both-password, kept db spec.forProvider.password]
BlankInEveryCopy:
  reason: "Law 3: a password that the render has lost is missing from its copies too. A string in which its place cannot be found waits."
  observed:
    s: {like: secret, data: {password: b64(pw-live/1), dsn: b64(user=app password=pw-live/1 port=5), other: b64(a pw-live/1), gone: b64(pw-live/1)}}
    r: {like: helm, spec.forProvider.values: {secret: pw-live/1, url: "postgres://app:pw-live%2F1@db/x"}}
  desired:
    s: {like: secret, stringData: {password: <no value>, dsn: user=app password=<no value> port=5, other: b}}
    r: {like: helm, spec.forProvider.values: {secret: <no value>, url: "postgres://app:@db/x"}}
  want:
    s: {stringData.password: pw-live/1, stringData.dsn: user=app password=pw-live/1 port=5, stringData.other: a pw-live/1}
    r: {spec.forProvider.values: {secret: pw-live/1, url: "postgres://app:pw-live%2F1@db/x"}}
  pinned: [r, s]
  findings: [held s data.other, filled s data.password, filled s data.dsn, filled r spec.forProvider.values.secret, filled r spec.forProvider.values.url]
SourcedHash:
  reason: A hash that is copied on purpose does not belong to the frozen password beside it.
  xr:
    spec.hash: $2a$04$NEWnewNEWnewNEWnewNEWnewNEWnewNEWnewNEWnewNEWnewNEWne
    spec.user: ops:$2a$04$OPSopsOPSopsOPSopsOPSopsOPSopsOPSopsOPSopsOPSopsOPSop
  observed:
    r:
      like: helm
      spec.forProvider.values:
        redisPassword: pw-live-252NqmJD
        adminPassword: $2a$04$OLDoldOLDoldOLDoldOLDoldOLDoldOLDoldOLDoldOLDoldOLDol
        users: dev:$2a$04$DEVdevDEVdevDEVdevDEVdevDEVdevDEVdevDEVdevDEVdevDEVde
  desired:
    r:
      like: helm
      spec.forProvider.values:
        redisPassword: pw-new-47KJpxcD
        adminPassword: $2a$04$NEWnewNEWnewNEWnewNEWnewNEWnewNEWnewNEWnewNEWnewNEWne
        users: ops:$2a$04$OPSopsOPSopsOPSopsOPSopsOPSopsOPSopsOPSopsOPSopsOPSop
  want: {r: {spec.forProvider.values.redisPassword: pw-live-252NqmJD}}
  pinned: [r]
  seen: [asked r spec.forProvider.values.redisPassword]
  findings: [kept r spec.forProvider.values.redisPassword]
WrappedInAnotherPassword:
  reason: A password field that is another one's base64, or has it inside, never parts from it.
  observed: {a: {like: secret, data.password: b64(pw-live-0123456)}, c: {like: secret, data.userpass: "b64(old:pw-live-0123456)"}}
  desired:
    a: {like: secret, stringData.password: pw-new-01234567}
    b: {like: secret, stringData: {encodedPassword: b64(pw-new-01234567), userpass: "app:pw-new-01234567"}}
    c: {like: secret, stringData.userpass: "old:pw-new-01234567"}
  want:
    a: {stringData.password: pw-live-0123456}
    b: {stringData: {encodedPassword: b64(pw-live-0123456), userpass: "app:pw-live-0123456"}}
    c: {stringData.userpass: "old:pw-live-0123456"}
  pinned: [a, c]
  seen: [asked a data.password, asked c data.userpass]
  findings: [kept a data.password, kept b data.encodedPassword, kept b data.userpass, kept c data.userpass]
NotUnderAnotherPolicy:
  reason: Only Hold puts a password in the place of a copy.
  input: {rules: [{match: {names: [b]}, passwords: Fill}]}
  observed: {a: {like: secret, data.password: b64(pw-live-0123456)}}
  desired: {a: {like: secret, stringData.password: pw-new-01234567}, b: {like: secret, stringData: {password: pw-new-01234567, note: is pw-new-01234567}}}
  want: {a: {stringData.password: pw-live-0123456}}
  pinned: [a]
  seen: [asked a data.password]
  findings: [kept a data.password]
WeakIsNotPublished:
  reason: "Law 4: weak text in a new DSN may be chance, and the password would be shown."
  observed: {s: {like: secret, data.password: b64(pw-live)}}
  desired: {s: {like: secret, stringData: {password: pw-new, dsn: password=pw-newer}}, c: {like: configMap, data.dsn: password=pw-new}}
  want: {s: {stringData.password: pw-live}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [held s data.password]
DisagreeingCopyKeepsItsOwn:
  observed:
    a: {like: secret, data.password: b64(pw-live-0123456)}
    b: {like: secret, data: {password: b64(pw-else-0123456), dsn: b64(key pw-else-0123456)}}
  desired:
    a: {like: secret, stringData.password: pw-new-01234567}
    b: {like: secret, stringData: {password: pw-new-01234567, dsn: key pw-new-01234567}}
  want: {a: {stringData.password: pw-live-0123456}, b: {stringData: {password: pw-else-0123456, dsn: key pw-else-0123456}}}
  pinned: [a, b]
  seen: [asked a data.password, asked b data.dsn, asked b data.password]
  findings: [kept a data.password, kept b data.password, kept b data.dsn, risk b data.password]
BareValueIsReadWhole:
  reason: The rendered string shows where a live password with spaces or signs ends.
  observed: {c: &bare {like: secret, data: {dsn: "b64(Server=db;Password=pw-k3# xT9!v2;Encrypt=true)", sh: "b64(export PGPASSWORD=pw-Lq8vN2xTz5Rk7; psql)"}}}
  desired:
    c: {like: secret, data: {dsn: "b64(Server=db;Password=pw-Hd4sB9cYf6Jp1;Encrypt=true)", sh: "b64(export PGPASSWORD=pw-i0VpEBOWfbZA2; psql)"}}
    s: {like: secret, stringData: {password1: pw-Hd4sB9cYf6Jp1, password2: pw-i0VpEBOWfbZA2}}
  want: {c: *bare, s: {stringData: {password1: "pw-k3# xT9!v2", password2: pw-Lq8vN2xTz5Rk7}}}
  pinned: [c]
  seen: [asked c data.dsn, asked c data.sh]
  findings: [kept c data.dsn, kept c data.sh, kept s data.password1, kept s data.password2]
EndIsReadFromTheOtherString:
  reason: "Law 1: the rendered string shows where the live password ends, even if the rest changes too."
  observed: {c: {like: configMap, data: {a: "password: pw-one two\nport: 1", b: "(port: 1, password: pw-three)"}}}
  desired:
    c: {like: configMap, data: {a: "password: pw-Hd4sB9cYf6Jp1\nport: 2", b: "(port: 2, password: pw-i0VpEBOWfbZA2)"}}
    s: {like: secret, stringData: {password1: pw-Hd4sB9cYf6Jp1, password2: pw-i0VpEBOWfbZA2}}
  want:
    c: {data: {a: "password: pw-one two\nport: 2", b: "(port: 2, password: pw-three)"}}
    s: {stringData: {password1: pw-one two, password2: pw-three}}
  pinned: [c]
  seen: [asked c data.a, asked c data.b]
  findings: [kept c data.a, kept c data.b, kept s data.password1, kept s data.password2]
CopyBeforeABracket:
  observed: {s: *live}
  desired: {s: *new, t: {like: secret, stringData: {flow: "{password: pw-new-01234567}", pipe: PGPASSWORD=pw-new-01234567|psql}}}
  want: {s: *frozen, t: {stringData: {flow: "{password: pw-live-0123456}", pipe: PGPASSWORD=pw-live-0123456|psql}}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, kept t data.flow, kept t data.pipe]
URLBecomesADSN:
  reason: The password is spelled for where it is now.
  observed: {s: {like: secret, data: {password: "b64(pw-live/#)", a: "b64(pg://app:pw-live%2F%23@db)", b: "b64(host=db password=pw-live/#)"}}}
  desired: {s: {like: secret, stringData: {password: pw-Hd4sB9cYf6Jp1, a: host=db password=pw-Hd4sB9cYf6Jp1, b: "pg://app:pw-Hd4sB9cYf6Jp1@db"}}}
  want: {s: {stringData: {password: "pw-live/#", a: "host=db password=pw-live/#", b: "pg://app:pw-live%2F%23@db"}}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, kept s data.a, kept s data.b]
CopyOfAnotherPassword:
  reason: A URL and a key that had the admin's password do not give it to a new user.
  observed: {s: {like: secret, data: {adminPassword: b64(pw-Lq8vN2xTz5Rk7), url: "b64(pg://admin:pw-Lq8vN2xTz5Rk7@db)", login: b64(pw-Lq8vN2xTz5Rk7)}}}
  desired: {s: {like: secret, stringData: {adminPassword: pw-Hd4sB9cYf6Jp1, appPassword: pw-i0VpEBOWfbZA2, url: "pg://app:pw-i0VpEBOWfbZA2@db", login: pw-i0VpEBOWfbZA2}}}
  want: {s: {stringData.adminPassword: pw-Lq8vN2xTz5Rk7}}
  pinned: [s]
  seen: [asked s data.adminPassword]
  findings: [kept s data.adminPassword]
AnotherPositionInAPlainString:
  reason: "Law 4: having had the password elsewhere does not let it into this part of the string, which waits."
  observed: {s: *live, c: {like: configMap, data.file: "password: pw-live-0123456\nbanner: hi"}}
  desired: {s: *new, c: {like: configMap, data.file: "passwordFile: /run/a\nbanner: pw-new-01234567"}}
  want: {s: *frozen, c: {data.file: "password: pw-live-0123456\nbanner: hi"}}
  pinned: [c, s]
  seen: [asked s data.password]
  findings: [kept s data.password, first_sight c data.file]
ProxyPassIsNoPassword:
  observed: {s: {like: secret, data.file: "b64(proxy_pass: db1.svc:8080)"}}
  desired: {s: {like: secret, data.file: "b64(proxy_pass: db2.svc:9090)"}}
RandomValueThatLooksLikeAPath:
  observed: {s: *live}
  desired: {s: {like: secret, stringData.password: zagq600/jz@F}, r: {like: helm, spec.password: zagq600/jz@F}}
  want: {s: *frozen, r: {spec.password: pw-live-0123456}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, kept r spec.password]
LiveValueThatLooksLikeTwoKeys:
  reason: A URL shows where the password ends, and so do the spaces of an unchanged DSN.
  observed:
    a: {like: secret, data: {dsn: "b64(host=a password=pw-IM;m=7 ssl=on)", url: "b64(pg://a:pw-IM%3Bm%3D7@db)"}}
    b: &twoKeys {like: secret, data.dsn: "b64(host=a password=pw-Xq;n=8 ssl=on)"}
  desired:
    a: {like: secret, stringData: {dsn: host=b password=pw-Hd4sB9cYf6Jp1 ssl=on, url: "pg://a:pw-Hd4sB9cYf6Jp1@db"}}
    b: {like: secret, data.dsn: b64(host=a password=pw-i0VpEBOWfbZA2 ssl=on)}
  want: {a: {stringData: {dsn: "host=b password=pw-IM;m=7 ssl=on", url: "pg://a:pw-IM%3Bm%3D7@db"}}, b: *twoKeys}
  pinned: [a, b]
  seen: [asked a data.dsn, asked a data.url, asked b data.dsn]
  findings: [kept a data.dsn, kept a data.url, kept b data.dsn]
TwiceInOneRun:
  reason: One copy happens to be encoded as it would be alone, and does not hide the other.
  observed: {s: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk), data.doc: "b64(b64(a: pw-Lq8vN2xTz5Rk, b: pw-Lq8vN2xTz5Rk))"}}
  desired: {s: {like: secret, stringData.password: pw-Hd4sB9cYf6Jp, stringData.doc: "b64(a: pw-Hd4sB9cYf6Jp, b: pw-Hd4sB9cYf6Jp)"}}
  want: {s: {stringData.password: pw-Lq8vN2xTz5Rk, stringData.doc: "b64(a: pw-Lq8vN2xTz5Rk, b: pw-Lq8vN2xTz5Rk)"}}
  pinned: [s]
  seen: [asked s data.doc, asked s data.password]
  findings: [kept s data.password, kept s data.doc]
PartlyEscaped:
  reason: A template may escape only some signs, so a rendered password without those does not show that it escapes none.
  observed:
    s:
      like: secret
      data:
        password: b64(pw-Lq8$vN2&xTz5Rk)
        url: b64(pg://a:pw-Lq8$vN2%26xTz5Rk@db)
        query: b64(pg://db?password=pw-Lq8$vN2%26xTz5Rk)
        other: b64(pg://b:pw-i0VpE%2FBOWfbZA@db)
  desired:
    s:
      like: secret
      stringData:
        password: pw-Hd4$sB9cYf6Jp
        url: pg://a:pw-Hd4$sB9cYf6Jp@db
        query: pg://db?password=pw-Hd4$sB9cYf6Jp
        other: pg://b:pw-x7Kq$2LmZ9@db
  want:
    s:
      stringData:
        password: pw-Lq8$vN2&xTz5Rk
        url: pg://a:pw-Lq8$vN2%26xTz5Rk@db
        query: pg://db?password=pw-Lq8$vN2%26xTz5Rk
        other: pg://b:pw-i0VpE%2FBOWfbZA@db
  pinned: [s]
  seen: [asked s data.other, asked s data.password, asked s data.query, asked s data.url]
  findings: [kept s data.password, kept s data.url, kept s data.query, kept s data.other]
BlankShowsNoEncoding:
  observed: {s: {like: secret, data: {a: "b64(pg://a:pw-Lq8%2FvN2@db)", b: "b64(pg://b:pw-i0V!pEB@db)"}}}
  desired: {s: {like: secret, stringData: {a: "pg://a:%!s(<nil>)@db", b: "pg://b:<no value>@db"}}}
  want: {s: {stringData: {a: "pg://a:pw-Lq8%2FvN2@db", b: "pg://b:pw-i0V!pEB@db"}}}
  pinned: [s]
  findings: [filled s data.a, filled s data.b]
QueryBecomesADSN:
  reason: Nothing unescapes a DSN.
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2&xTz5Rk), dsn: "b64(pg://db?password=pw-Lq8vN2%26xTz5Rk)"}}}
  desired: {s: {like: secret, stringData: {password: pw-Hd4sB9cYf6Jp, dsn: host=db password=pw-Hd4sB9cYf6Jp}}}
  want: {s: {stringData: {password: pw-Lq8vN2&xTz5Rk, dsn: host=db password=pw-Lq8vN2&xTz5Rk}}}
  pinned: [s]
  seen: [asked s data.dsn, asked s data.password]
  findings: [kept s data.password, kept s data.dsn]
PartlyEscapedMovesToADSN:
  reason: The live string has the password in a spelling that no encoding gives.
  observed: {s: {like: secret, data.dsn: "b64(pg://db?password=pw-Lq8v%2FN2xT!z5Rk)"}}
  desired: {s: {like: secret, stringData.dsn: host=db password=pw-Hd4sB9cYf6Jp}}
  want: {s: {stringData.dsn: host=db password=pw-Lq8v/N2xT!z5Rk}}
  pinned: [s]
  seen: [asked s data.dsn]
  findings: [kept s data.dsn]
