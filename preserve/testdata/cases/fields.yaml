Policies:
  reason: Each policy treats a blank and a different value as the table says.
  input:
    rules:
    - fields:
      - {path: "spec.ignore[*]", policy: Ignore}
      - {path: "spec.warn[*]", policy: Warn}
      - {path: "spec.fill[*]", policy: Fill}
      - {path: "spec.hold[*]"}
      - {path: spec.reject.blank, policy: Reject}
  observed: {db: {like: rds, spec.ignore: &live {blank: a, differs: a}, spec.warn: *live, spec.fill: *live, spec.hold: *live, spec.reject: *live}}
  desired: {db: {like: rds, spec.ignore: &rendered {differs: b}, spec.warn: *rendered, spec.fill: *rendered, spec.hold: *rendered, spec.reject: *rendered}}
  want: {db: {spec.fill.blank: a, spec.hold: *live, spec.reject.blank: a}}
  findings: [warned db spec.warn.blank, warned db spec.warn.differs, filled db spec.fill.blank, filled db spec.hold.blank, held db spec.hold.differs, filled db spec.reject.blank]
Reject:
  input: {rules: [{fields: [{path: spec.forProvider.engine, policy: Reject}]}]}
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.engine: mysql}}
  findings: [rejected db spec.forProvider.engine]
  fatal: db:spec.forProvider.engine=mysql
ZeroAndFalseAreValues:
  reason: They are neither filled when rendered nor ignored when live.
  input: {rules: [{fields: [{path: spec.forProvider.allocatedStorage}, {path: spec.forProvider.autoGeneratePassword}]}]}
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.allocatedStorage: 0, spec.forProvider.autoGeneratePassword: <absent>}}
  want: {db: {spec.forProvider.allocatedStorage: 20, spec.forProvider.autoGeneratePassword: false}}
  findings: [held db spec.forProvider.allocatedStorage, filled db spec.forProvider.autoGeneratePassword]
  says: ["db:spec.forProvider.allocatedStorage=0"]
NothingLive:
  reason: A new resource, and a new field, pass.
  input: {rules: [{fields: [{path: spec.forProvider.port}]}]}
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.port: 1}, new: {like: rds, spec.forProvider.port: 1}}
From:
  reason: Another live path stands in for a blank one, item by item.
  input: {rules: [{fields: [{path: spec.forProvider.version, from: status.atProvider.version}, {path: "spec.nodes[*].size", from: "status.nodes[*].size"}]}]}
  observed: {db: {like: rds, status.atProvider.version: "16", spec.nodes: [{name: a}, {name: b}], status.nodes: [{size: 1}, {size: 2}]}}
  desired: {db: {like: rds, spec.nodes: [{name: b}, {name: a}]}}
  want: {db: {spec.forProvider.version: "16", spec.nodes: [{name: b, size: 2}, {name: a, size: 1}]}}
  findings: [filled db spec.forProvider.version, "filled db spec.nodes[0].size", "filled db spec.nodes[1].size"]
ResolvedValuesSurvive:
  reason: A reordered list is no change, and keeps what the provider resolved.
  input: &details {rules: [{fields: [{path: spec.forProvider.details}]}]}
  observed: {ap: {like: accessPoint}}
  desired: {ap: {like: accessPoint, spec.forProvider.details.region: [{bucketRef: {name: west}}, {bucketRef: {name: east}}]}}
  want: &resolved
    ap: {spec.forProvider.details.region: [{bucket: east-123, bucketRef: {name: east}}, {bucket: west-456, bucketRef: {name: west}}]}
  findings: ["filled ap spec.forProvider.details.region[0].bucket", "filled ap spec.forProvider.details.region[1].bucket"]
StillDiffers:
  reason: If filling does not explain the difference, Hold keeps the whole.
  input: *details
  observed: {ap: {like: accessPoint}}
  desired: &replaced {ap: {like: accessPoint, spec.forProvider.details.region: [{bucketRef: {name: north}}, {bucketRef: {name: west}}]}}
  want: *resolved
  findings: [held ap spec.forProvider.details, "filled ap spec.forProvider.details.region[1].bucket"]
  says: ["live <object>, rendered <object>", "ap:spec.forProvider.details=*"]
AllowedObject:
  reason: An allowed list keeps the resolved values of the items that stay, and of no other.
  input: *details
  xr: {"@allow": "ap:spec.forProvider.details=*"}
  observed: {ap: {like: accessPoint}}
  desired: *replaced
  want: {ap: {"spec.forProvider.details.region[1].bucket": west-456}}
  pinned: [ap]
  spent: [inUse ap ap:spec.forProvider.details]
  findings: [allowed ap spec.forProvider.details, "filled ap spec.forProvider.details.region[1].bucket"]
RemovalInside:
  reason: One blank inside an object can be allowed.
  input: {rules: [{fields: [{path: spec.forProvider.tags}]}]}
  xr: {"@allow": "db:spec.forProvider.tags[a.b]="}
  observed: {db: {like: rds, spec.forProvider.tags: {a.b: x, c: x, d: x}}}
  desired: {db: {like: rds, spec.forProvider.tags: {d: x}}}
  want: {db: {spec.forProvider.tags.c: x}}
  pinned: [db]
  spent: ["inUse db db:spec.forProvider.tags[a.b]"]
  findings: ["allowed db spec.forProvider.tags[a.b]", filled db spec.forProvider.tags.c]
DroppedItems:
  reason: A dropped item differs from the list, is a blank to a final wildcard, and has no fields.
  input: {rules: [{fields: [{path: spec.list, policy: Fill}, {path: "spec.items[*]"}, {path: "spec.inner[*].size"}]}]}
  observed: {db: {like: rds, spec.list: &two [{name: a, size: 1}, {name: b, size: 2}], spec.items: *two, spec.inner: *two}}
  desired: {db: {like: rds, spec.list: &one [{name: b, size: 2}], spec.items: *one, spec.inner: *one}}
  want: {db: {spec.items: *two}}
  findings: ["filled db spec.items[0]"]
LaterRuleOverrides:
  reason: A later rule wins on the same path, a narrower one and a wider one.
  input:
    rules:
    - fields: [{path: spec.same}, {path: spec.wide}, {path: spec.narrow.a}]
    - fields: [{path: spec.same, policy: Ignore}, {path: spec.wide.a, policy: Ignore}, {path: spec.narrow, policy: Ignore}]
  observed: {db: {like: rds, spec.same: 1, spec.wide: {a: 1, b: 1}, spec.narrow.a: 1}}
  desired: {db: {like: rds, spec.same: 2, spec.wide: {a: 2, b: 2}, spec.narrow.a: 2}}
  want: {db: {spec.wide.b: 1}}
  findings: [held db spec.wide]
Annotations:
  reason: Guarding all annotations copies none of the provider's.
  input: {rules: [{fields: [{path: metadata.annotations}]}]}
  observed: {db: {like: rds, metadata.annotations.team: shop, metadata.annotations.meta: a, owners: {provider-aws: ["@name", metadata.annotations.meta]}}}
  desired: {db: {like: rds, metadata.annotations: <absent>}}
  want: {db: {metadata.annotations.team: shop}}
  findings: [filled db metadata.annotations.team]
Secret:
  reason: A Secret's maps are one, and its values are never printed.
  input: {rules: [{fields: [{path: data.token}, {path: stringData.gone}, {path: type}]}]}
  observed: {s: {like: secret, type: custom, data: {token: b64(pw-live), gone: b64(pw-gone)}}}
  desired: {s: {like: secret, stringData.token: pw-new}}
  want: {s: {type: custom, stringData: {token: pw-live, gone: pw-gone}}}
  findings: [held s data.token, filled s data.gone, filled s type]
  says: ["s:data.token=*"]
HiddenValues:
  reason: A plain field is not printed if it holds a password.
  input: {rules: [{fields: [{path: "spec.plain[*]"}]}]}
  observed:
    db: {like: rds, spec.plain: {url: "pg://a:pw-1@old", dsn: "Password=pw-2;", mysql: "a:pw-5@tcp(db)/x", copy: a pw-known, encoded: b64(a b c d e pw-known), password: pw-3}}
    s: {like: secret, data.password: b64(pw-known)}
  desired:
    db: {like: rds, spec.plain: {url: new, dsn: new, mysql: new, copy: new, encoded: new, password: pw-4}}
    s: {like: secret, data.password: b64(pw-known)}
  want: {db: {spec.plain: {url: "pg://a:pw-1@old", dsn: "Password=pw-2;", mysql: "a:pw-5@tcp(db)/x", copy: a pw-known, encoded: b64(a b c d e pw-known), password: pw-3}}}
  pinned: [db]
  seen: [asked db spec.plain.password]
  findings: [held db spec.plain.url, held db spec.plain.dsn, held db spec.plain.mysql, held db spec.plain.copy, held db spec.plain.encoded, kept db spec.plain.password]
ShiftedItemsAreNotFilled:
  reason: Once an item with no name is dropped, positions no longer say which is which.
  input: {rules: [{fields: [{path: spec.ingress}]}], allow: ["db:spec.ingress=*"]}
  observed: {db: {like: rds, spec.ingress: [{port: 443, cidr: 0.0.0.0/0}, {port: 5432, group: app}]}}
  desired: {db: {like: rds, spec.ingress: [{port: 5432, group: app}]}}
  pinned: [db]
  spent: [inUse db db:spec.ingress]
  findings: [allowed db spec.ingress]
Index:
  reason: An index follows an item that is renamed in place, but not one that is pushed aside.
  input: {rules: [{fields: [{path: "spec.renamed[0].name"}, {path: "spec.pushed[0].image"}, {path: "spec.gap[1].image"}]}]}
  observed: {db: {like: rds, spec.renamed: [{name: a}], spec.pushed: [{name: app, image: a}], spec.gap: [{image: a}, {image: b}]}}
  desired: {db: {like: rds, spec.renamed: [{name: b}], spec.pushed: [{name: proxy, image: b}, {name: app, image: a}]}}
  want: {db: {spec.renamed: [{name: a}]}}
  findings: ["held db spec.renamed[0].name"]
OneOfTwoDroppedItemsIsAllowed:
  reason: An entry names a dropped item, because its position passes to the next one.
  input: {rules: [{fields: [{path: "spec.items[*]"}]}], allow: ["db:spec.items[name=b]="]}
  observed: {db: {like: rds, spec.items: [{name: a}, {name: b}, {name: c}]}}
  desired: {db: {like: rds, spec.items: [{name: a}]}}
  want: {db: {spec.items: [{name: a}, {name: c}]}}
  pinned: [db]
  spent: ["inUse db db:spec.items[name=b]"]
  findings: ["allowed db spec.items[1]", "filled db spec.items[2]"]
WrappedSecret:
  reason: The maps of a Secret inside an Object are one as well.
  input: {rules: [{fields: [{path: spec.forProvider.manifest.data.token}]}]}
  observed: {o: {like: object, spec.forProvider.manifest.data.token: b64(pw-live)}}
  desired: {o: {like: object, spec.forProvider.manifest.stringData.token: pw-new}}
  want: {o: {spec.forProvider.manifest.stringData.token: pw-live}}
  findings: [held o spec.forProvider.manifest.data.token]
StringDataElsewhere:
  reason: The offered entry works for a field that only has that name.
  input: {rules: [{fields: [{path: spec.stringData.a}]}]}
  observed: {db: {like: rds, spec.stringData.a: a}}
  desired: {db: {like: rds, spec.stringData.a: b}}
  want: {db: {spec.stringData.a: a}}
  findings: [held db spec.stringData.a]
AroundAFrozenPassword:
  reason: A password that is frozen anyway is no change, and its copies stay equal.
  input: {rules: [{fields: [{path: spec.forProvider.values.auth}]}]}
  observed: {r: {like: helm, spec.forProvider.values.auth: {username: app, password: pw-Lq8vN2xTz5Rk7}}}
  desired:
    r: {like: helm, spec.forProvider.values.auth: {username: app, password: pw-Hd4sB9cYf6Jp1}}
    s: {like: secret, stringData.password: pw-Hd4sB9cYf6Jp1}
  want: {r: {spec.forProvider.values.auth.password: pw-Lq8vN2xTz5Rk7}, s: {stringData.password: pw-Lq8vN2xTz5Rk7}}
  pinned: [r]
  seen: [asked r spec.forProvider.values.auth.password]
  findings: [kept r spec.forProvider.values.auth.password, kept s data.password]
OnAPassword:
  reason: A rule for the password itself sees it before it is frozen.
  input: {rules: [{fields: [{path: spec.forProvider.password, policy: Reject}]}]}
  observed: {db: {like: rds, spec.forProvider.password: pw-live}}
  desired: {db: {like: rds, spec.forProvider.password: pw-new}}
  findings: [rejected db spec.forProvider.password, kept db spec.forProvider.password]
  fatal: db:spec.forProvider.password=*
IndexOfAReorderedItem:
  input: {rules: [{fields: [{path: "spec.items[0].size"}]}]}
  observed: {db: {like: rds, spec.items: [{name: a, size: 1}, {name: b, size: 2}]}}
  desired: {db: {like: rds, spec.items: [{name: b, size: 3}, {name: a, size: 4}]}}
  want: {db: {"spec.items[0].size": 2}}
  findings: ["held db spec.items[0].size"]
FromOnlyIfBlank:
  input: {rules: [{fields: [{path: spec.forProvider.engine, from: status.atProvider.engine}]}]}
  observed: {db: {like: rds, status.atProvider.engine: aurora}}
  desired: {db: {like: rds}}
WarnFillsNothing:
  input: {rules: [{fields: [{path: spec.tags, policy: Warn}]}]}
  observed: {db: {like: rds, spec.tags: {a: x, b: z}}}
  desired: {db: {like: rds, spec.tags: {a: x}}}
  findings: [warned db spec.tags]
OtherValueIsNotAllowed:
  reason: An entry for one value does not allow a list, or a hidden value, in its place.
  input: {rules: [{fields: [{path: spec.a}, {path: spec.b}]}], allow: ["db:spec.a=x", "db:spec.b="]}
  observed: {db: {like: rds, spec.a: [one], spec.b: [one]}}
  desired: {db: {like: rds, spec.a: [two], spec.b: [two]}}
  want: {db: {spec.a: [one], spec.b: [one]}}
  findings: [held db spec.a, held db spec.b]
HiddenByPath:
  reason: A path under secrets is hidden, even if the passwords guard is off.
  input: {rules: [{passwords: Ignore, secrets: [spec.token], fields: [{path: spec.token}, {path: spec.password}]}]}
  observed: {db: {like: rds, spec.token: pw-1, spec.password: "arn:pw-2"}}
  desired: {db: {like: rds, spec.token: pw-3, spec.password: "arn:pw-4"}}
  want: {db: {spec.token: pw-1, spec.password: "arn:pw-2"}}
  findings: [held db spec.token, held db spec.password]
FillAroundAPassword:
  reason: Fill makes a dropped password routine.
  input: {rules: [{fields: [{path: "data[*]", policy: Fill}]}]}
  observed: {s: {like: secret, data: {user: b64(app), password: b64(pw-live)}}}
  desired: {s: {like: secret, stringData.user: app}}
  want: {s: {stringData.password: pw-live}}
  pinned: [s]
  findings: [filled s data.password]
TokensAreNotPrinted:
  input: {rules: [{fields: [{path: "spec.a[*]"}]}]}
  observed: {db: &tokens {like: rds, spec.a: {header: Bearer pw-x7Kq2LmZ9, token: pw-Hd4sB9cYf6}}, s: &token {like: secret, data.apiToken: b64(pw-x7Kq2LmZ9)}}
  desired: {db: {like: rds, spec.a: {header: none}}, s: *token}
  want: {db: *tokens}
  findings: [held db spec.a.header, filled db spec.a.token]
OrderOfNamelessItemsCounts:
  reason: The words of a command, or rules of a firewall, mean something else in another order.
  input: {rules: [{fields: [{path: spec.fill, policy: Fill}, {path: spec.hold}]}]}
  observed: {db: {like: rds, spec.fill: [cp, a, b], spec.hold: [cp, a, b]}}
  desired: {db: {like: rds, spec.fill: [cp, b, a], spec.hold: [cp, b, a]}}
  want: {db: {spec.hold: [cp, a, b]}}
  findings: [held db spec.hold]
EmptyValuesMeanSomething:
  input: {rules: [{fields: [{path: spec.hold}, {path: spec.fill, policy: Fill}, {path: spec.part}, {path: spec.part.note, policy: Ignore}]}]}
  observed: {db: {like: rds, spec.hold: &open {selector: {}, ingress: [{}]}, spec.fill: {a: b}, spec.part: {selector: {}, note: a}}}
  desired:
    db: {like: rds, spec.hold: {selector: {a: b}, ingress: [{from: a}]}, spec.fill: {a: b, rule: {block: {}}, list: [{}]}, spec.part: {selector: {a: b}, note: b}}
  want: {db: {spec.hold: *open, spec.part.selector: {}}}
  findings: [held db spec.hold, held db spec.part]
WildcardFollowsAnEditedItem:
  reason: An item that is edited while its list grows is neither doubled nor let through.
  input: {rules: [{fields: [{path: "spec.ports[*]", policy: Fill}, {path: "spec.disks[*].size"}, {path: "spec.zones[0]"}]}]}
  observed: {db: {like: rds, spec.ports: [{port: 80}], spec.disks: [{size: 100}], spec.zones: [a, b]}}
  desired: {db: {like: rds, spec.ports: [{port: 81}, {port: 443}], spec.disks: [{size: 5}, {size: 7}], spec.zones: [b]}}
  want: {db: {"spec.disks[0].size": 100, spec.zones: [a]}}
  findings: ["held db spec.disks[0].size", "held db spec.zones[0]"]
FromIntoAnAbsentListOrASecret:
  input: {rules: [{fields: [{path: "spec.settings[0].tier", from: "status.settings[0].tier"}, {path: data.a, from: data.b}, {path: spec.b, from: status.password.value}]}]}
  observed: {db: {like: rds, status.settings: [{tier: small}], status.password.value: pw-1}, s: {like: secret, data.b: b64(pw-b)}}
  desired: {db: {like: rds}, s: {like: secret}}
  want: {db: {spec.settings: [{tier: small}], spec.b: pw-1}, s: {data.a: b64(pw-b)}}
  findings: ["filled db spec.settings[0].tier", filled db spec.b, filled s data.a]
ManifestWithoutItsVersion:
  input: {rules: [{fields: [{path: spec.forProvider.manifest, policy: Fill}]}]}
  observed: {o: {like: object, spec.forProvider.manifest: &app {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 2}}}}
  desired: {o: {like: object, spec.forProvider.manifest: {kind: Deployment}}}
  want: {o: {spec.forProvider.manifest: *app}}
  findings: [filled o spec.forProvider.manifest.apiVersion, filled o spec.forProvider.manifest.spec]
FromHasTheRenderedType:
  reason: A status may have a number as a string, which is no change, and which the spec would refuse.
  input: {rules: [{fields: [{path: spec.forProvider.iops, from: status.atProvider.iops}]}]}
  observed:
    same: {like: rds, status.atProvider.iops: "3000"}
    other: {like: rds, status.atProvider.iops: "3000"}
  desired:
    same: {like: rds, spec.forProvider.iops: 3000}
    other: {like: rds, spec.forProvider.iops: 1000}
  want: {other: {spec.forProvider.iops: 3000}}
  findings: [held other spec.forProvider.iops]
