Unchanged:
  reason: A settled resource with the right name is neither edited nor pinned.
  observed: {db: {like: rds}}
  desired: {db: {like: rds}}
New:
  reason: A new resource keeps the name that it is rendered with.
  desired: {db: {like: rds}}
Absent:
  reason: The live name is written, and no other live annotation is copied.
  observed: {db: {like: rds, metadata.annotations.team: shop}}
  desired: {db: {like: rds, metadata.annotations: <absent>}}
  want: {db: {"@name": db-7QZ3}}
  findings: [filled db @name]
Blanks:
  reason: Every spelling of a blank is filled.
  observed: {a: {like: rds}, b: {like: rds}, c: {like: rds}, d: {like: grafana}}
  desired:
    a: {like: rds, "@name": ""}
    b: {like: rds, "@name": <no value>}
    c: {like: rds, "@name": <nil>}
    d: {like: grafana, "@name": null}
  want: {a: {"@name": db-7QZ3}, b: {"@name": db-7QZ3}, c: {"@name": db-7QZ3}, d: {"@name": "us:6f1c"}}
  findings: [filled a @name, filled b @name, filled c @name, filled d @name]
BlankWithNoLiveName:
  reason: A blank name is removed, so that it cannot overwrite what the provider stores.
  observed: {old: {like: azure, "@name": <no value>}}
  desired: {old: {like: azure, "@name": <no value>}, new: {like: rds, "@name": "", metadata.annotations.team: shop}}
  want: {old: {metadata.annotations: <absent>}, new: {"@name": <absent>}}
Different:
  reason: A name that the composer owns waits for approval.
  observed: {db: {like: rds}}
  desired: {db: {like: rds, "@name": readable}}
  want: {db: {"@name": db-7QZ3}}
  findings: [held db @name]
  says: ['live "db-7QZ3", rendered "readable"', the old resource is abandoned, "db:external-name=readable"]
DifferentWithAComma:
  reason: The offered entry quotes a name that has a separator.
  observed: {db: {like: rds}}
  desired: {db: {like: rds, "@name": "a,b"}}
  want: {db: {"@name": db-7QZ3}}
  findings: [held db @name]
  says: ['db:external-name="a,b"']
ProviderOwnsIt:
  reason: The provider's name is kept by leaving it out, as routine.
  observed: {db: {like: rds, owners: {provider-aws: ["@name"]}}}
  desired: {db: {like: rds, "@name": readable}}
  want: {db: {metadata.annotations: <absent>}}
  findings: [kept db @name]
  says: [the provider chose the name, Allow only the name of an existing resource, Allow with db:external-name=readable]
AnnotationDoesNotOverruleReject:
  input: {rules: [{externalName: Reject}]}
  xr: {"@allow": db:external-name=readable}
  observed: {db: {like: rds, owners: {provider-aws: ["@name"]}}}
  desired: {db: {like: rds, "@name": readable}}
  want: {db: {metadata.annotations: <absent>}}
  findings: [kept db @name]
  says: [only the step's input can]
ProviderOnlyDefaultedIt:
  reason: crossplane-runtime copies metadata.name into a blank annotation. That is no choice, so a rendered name waits.
  observed:
    different: &defaulted {like: rds, "@name": orders-db, owners: {provider-aws: ["@name"]}}
    absent: *defaulted
    blank: *defaulted
  desired: {different: {like: rds, "@name": wanted}, absent: {like: rds, metadata.annotations: <absent>}, blank: {like: rds, "@name": ""}}
  want: {different: {metadata.annotations: <absent>}, blank: {metadata.annotations: <absent>}}
  findings: [held different @name, filled blank @name]
  says: [Allow with different:external-name=wanted]
ProviderOwnsTheSame:
  reason: Even an equal name is left out, because the observation may be stale.
  observed: {db: {like: rds, status: <absent>, owners: {provider-aws: ["@name"]}}}
  desired: {db: {like: rds}}
  want: {db: {metadata.annotations: <absent>}}
ProviderOwnsItAndNoneIsRendered:
  reason: The usual case has nothing to report.
  observed: {db: {like: rds, owners: {provider-aws: ["@name"]}}}
  desired: {db: {like: rds, metadata.annotations: <absent>}}
OtherComposerManagers:
  reason: Crossplane is about to drop these managers, so the name must be written.
  observed:
    a: {like: rds, owners: {before-first-apply: ["@name"]}}
    b: {like: rds, owners: {crossplane: ["@name"]}}
  desired: {a: {like: rds, "@name": ""}, b: {like: rds, "@name": ""}}
  want: {a: {"@name": db-7QZ3}, b: {"@name": db-7QZ3}}
  findings: [filled a @name, filled b @name]
UnsettledIsPinned:
  reason: A name that is written before the resource settles is conditional, even an equal or a first one.
  observed: {same: {like: rds, status: <absent>}, first: {like: rds, status: <absent>, "@name": <absent>}}
  desired: {same: {like: rds}, first: {like: rds}}
  want: {same: {"@pin": "42"}, first: {"@pin": "42"}}
NotManagedIsNotPinned:
  reason: No provider races for the name of a Secret.
  observed: {s: {like: secret, "@name": x}}
  desired: {s: {like: secret, "@name": x}}
FromTheID:
  reason: A resource with no name gets its ID, and its policies are reported.
  observed: {role: {like: roleAssignment}}
  desired: {role: {like: roleAssignment}}
  want: {role: {"@name": /subscriptions/1/providers/Microsoft.Authorization/roleAssignments/7}}
  findings: [filled role @name, risk role]
  says: [taken from status.atProvider.id, Add LateInitialize]
FromAnotherPath:
  reason: The ID is not the name of every kind.
  input: {rules: [{externalNameFrom: status.atProvider.arn}]}
  observed: {db: {like: rds, "@name": <absent>, status.atProvider.arn: "arn:aws:rds:db"}}
  desired: {db: {like: rds, "@name": ""}}
  want: {db: {"@name": "arn:aws:rds:db"}}
  findings: [filled db @name]
IDIsNotTheName:
  reason: The provider would build an ID around this one. The risk stays reported, and a rule can name another path.
  input: {rules: [{match: {names: [told]}, externalNameFrom: status.atProvider.path}]}
  observed: {key: {like: vaultKey}, told: {like: vaultKey, status.atProvider.path: orders/0a1b}}
  desired: {key: {like: vaultKey}, told: {like: vaultKey}}
  want: {told: {"@name": orders/0a1b}}
  findings: [risk key, risk told, filled told @name]
IDAroundTheDefaultName:
  reason: An earlier render blanked the name. The provider is about to give it metadata.name again.
  observed: {server: {like: azure, "@name": "", status.atProvider.id: /subscriptions/1/flexibleServers/orders-server}}
  desired: {server: {like: azure, "@name": ""}}
  want: {server: {metadata.annotations: <absent>}}
IDEndsInTheObjectsName:
  reason: The provider cannot store this name, so nothing else would.
  observed: {role: {like: roleAssignment, status.atProvider.id: things/orders-role, metadata.name: orders-role}}
  desired: {role: {like: roleAssignment, metadata.name: orders-role}}
  want: {role: {"@name": things/orders-role}}
  findings: [filled role @name, risk role]
StillFromTheID:
  reason: The provider cannot store a name, so nothing has confirmed this one.
  observed: {role: &stored {like: roleAssignment, "@name": things/7, status.atProvider.id: things/7}}
  desired: {role: {like: roleAssignment}}
  want: {role: {"@name": things/7}}
  findings: [filled role @name]
  says: [taken from status.atProvider.id]
WrongNameFromTheID:
  reason: This kind's ID is known not to be its name.
  observed: {key: &wrong {like: vaultKey, "@name": &url "https://v.vault.azure.net/keys/orders/0a1b", spec.managementPolicies: ["*"]}}
  desired: {key: {like: vaultKey}}
  want: {key: {"@name": *url}}
  findings: [filled key @name]
  says: ["taken from status.atProvider.id, which is not this kind's external name"]
NameFromTheIDIsCorrected:
  reason: By externalNameFrom, and by a rendered name that the ID is known to be built around.
  input: {rules: [{match: {names: [told, both]}, externalNameFrom: status.atProvider.name}]}
  observed:
    told: &named {<<: *stored, status.atProvider.name: seven}
    both: *named
    key: *wrong
  desired: {told: {like: roleAssignment}, both: {like: roleAssignment, "@name": seven}, key: {like: vaultKey, "@name": orders/0a1b}}
  want: {told: {"@name": seven}}
  findings: [filled told @name, applied both @name, applied key @name]
  says: [taken from status.atProvider.name in place of the ID]
NoCorrection:
  reason: >-
    For most kinds the ID is the name, and its end names another resource. No rule applies
    if the live name may not come from the ID.
  input: {rules: [{match: {names: [told]}, externalNameFrom: status.atProvider.name}]}
  observed:
    readable: *stored
    end: *stored
    part: *wrong
    told: {<<: *stored, spec.managementPolicies: ["*"], status.atProvider.name: seven}
  desired:
    readable: {like: roleAssignment, "@name": reader}
    end: {like: roleAssignment, "@name": "7"}
    part: {like: vaultKey, "@name": s/0a1b}
    told: {like: roleAssignment}
  want: {readable: &stays {"@name": things/7}, end: *stays, part: {"@name": *url}, told: *stays}
  findings: [held readable @name, held end @name, held part @name, filled told @name]
RuleDoesNotRetarget:
  reason: Only what the provider has observed can replace a live name, and nothing does under Reject.
  input:
    rules:
    - {externalNameFrom: spec.forProvider.name}
    - {match: {names: [reject]}, externalNameFrom: status.atProvider.name, externalName: Reject}
  observed: {blank: &edited {<<: *stored, spec.forProvider.name: other}, named: *edited, reject: *named}
  desired: {blank: {like: roleAssignment}, named: {like: roleAssignment, "@name": other}, reject: {like: roleAssignment}}
  want: {blank: *stays, named: *stays, reject: *stays}
  findings: [filled blank @name, held named @name, filled reject @name]
NeverCreated:
  reason: A typo can be fixed, in a pinned write.
  observed: {vpc: {like: failing}}
  desired: {vpc: {like: vpc, "@name": fixed}}
  want: {vpc: {"@pin": "42"}}
ExistsWithNoID:
  reason: Helm's first install timed out, and OpenTofu applied a part. Neither has an ID or a successful create.
  observed:
    release: {like: helm, "@name": pg, status: {atProvider: {state: failed, revision: 1}, conditions: &failed [{type: Synced, status: "False", reason: ReconcileError, message: create failed}]}}
    outputs: {like: workspace, status: {atProvider: {checksum: 9f2c, outputs: {url: a}}, conditions: *failed}}
    no-outputs: {like: workspace, status: {atProvider: {checksum: 9f2c}, conditions: *failed}}
  desired: {release: {like: helm, "@name": postgres}, outputs: &renamed {like: workspace, "@name": other}, no-outputs: *renamed}
  want: {release: {"@name": pg}, outputs: {"@name": network}, no-outputs: {"@name": network}}
  pinned: [release, outputs, no-outputs]
  findings: [held release @name, held outputs @name, held no-outputs @name]
ObserveOnly:
  reason: An import can be retargeted.
  observed: {db: {like: rds, "@create-succeeded": <absent>, spec.managementPolicies: [LateInitialize, Observe]}}
  desired: {db: {like: rds, spec.managementPolicies: [Observe], "@name": other}}
ObserveOnlyOnOneSide:
  reason: The name waits until the provider has stopped managing the resource.
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.managementPolicies: [Observe], "@name": other}}
  want: {db: {"@name": db-7QZ3}}
  findings: [held db @name]
AnotherVersion:
  reason: A counterpart may have another version.
  observed: {db: {like: rds}}
  desired: {db: {like: rds, apiVersion: rds.aws.m.upbound.io/v1, "@name": ""}}
  want: {db: {"@name": db-7QZ3}}
  findings: [filled db @name]
Allowed:
  reason: Entries allow a change and a removal.
  xr: {"@allow": "a:external-name=id-7\nb:external-name="}
  observed: {a: {like: rds, owners: {provider-aws: ["@name"]}}, b: {like: rds}}
  desired: {a: {like: rds, "@name": id-7}, b: {like: rds, "@name": ""}}
  want: {b: {metadata.annotations: <absent>}}
  pinned: [a, b]
  spent: [inUse a a:external-name, inUse b b:external-name]
  findings: [allowed a @name, allowed b @name]
Policies:
  reason: Ignore and Warn touch nothing, and Fill lets a different name pass.
  input:
    rules:
    - {match: {names: [ignore*]}, externalName: Ignore}
    - {match: {names: [warn*]}, externalName: Warn}
    - {match: {names: [fill*]}, externalName: Fill}
    - {match: {names: [reject*]}, externalName: Reject}
  observed:
    ignore: {like: rds, status: <absent>}
    ignore-blank: {like: rds}
    warn: {like: rds}
    warn-blank: {like: rds}
    fill: {like: rds}
    fill-blank: {like: rds}
    reject-blank: {like: rds}
  desired:
    ignore: {like: rds, "@name": other}
    ignore-blank: {like: rds, "@name": ""}
    warn: {like: rds, "@name": other}
    warn-blank: {like: rds, "@name": ""}
    fill: {like: rds, "@name": other}
    fill-blank: {like: rds, "@name": ""}
    reject-blank: {like: rds, "@name": ""}
  want: {fill-blank: {"@name": db-7QZ3}, reject-blank: {"@name": db-7QZ3}}
  findings: [warned warn @name, warned warn-blank @name, filled fill-blank @name, filled reject-blank @name]
ProviderOwnsItUnderReject:
  reason: The provider's choice of name is routine under Reject too.
  input: {rules: [{externalName: Reject}]}
  observed: {db: {like: rds, owners: {provider-aws: ["@name"]}}}
  desired: {db: {like: rds, "@name": readable}}
  want: {db: {metadata.annotations: <absent>}}
  findings: [kept db @name]
TakingOverAnotherResource:
  reason: With the name held, the new policies would hand the wrong resource to the provider.
  observed: {db: {like: rds, "@create-succeeded": <absent>, spec.managementPolicies: [Observe]}}
  desired: {db: {like: rds, "@name": db-other}}
  want: {db: {"@name": db-7QZ3, spec.managementPolicies: [Observe]}}
  findings: [held db @name, kept db spec.managementPolicies, held db spec.managementPolicies]
TakingOverWhoeverOwnsTheName:
  reason: The takeover waits whole if the provider defaulted the name, and if it chose it.
  observed:
    defaulted: {like: import, "@name": orders-bucket, owners: {provider-aws: ["@name"]}}
    chosen: {like: import, owners: {provider-aws: ["@name"]}}
  desired: {defaulted: &own {like: import, "@name": own, spec.managementPolicies: ["*"]}, chosen: *own}
  want: {defaulted: &observing {metadata.annotations: <absent>, spec.managementPolicies: [Observe]}, chosen: *observing}
  findings: [held defaulted @name, kept defaulted spec.managementPolicies, held defaulted spec.managementPolicies, held chosen @name, kept chosen spec.managementPolicies, held chosen spec.managementPolicies]
TakingOverWithNoName:
  reason: The render means a new bucket. With the name filled in, the provider would take over the shared one.
  input: {rules: [{match: {names: [fill]}, externalName: Fill}]}
  observed: {absent: {like: import}, fill: {like: import}}
  desired: {absent: &nameless {like: import, "@name": <absent>, spec.managementPolicies: <absent>}, fill: *nameless}
  want: {absent: &shared {"@name": shared, spec.managementPolicies: [Observe]}, fill: *shared}
  findings:
  - held absent @name
  - kept absent spec.managementPolicies
  - held absent spec.managementPolicies
  - held fill @name
  - kept fill spec.managementPolicies
  - held fill spec.managementPolicies
  says: [until it is rendered with its live address, "Allow with absent:external-name="]
TakingOverWithNoNameRejected:
  input: {rules: [{externalName: Reject}]}
  observed: {r: {like: import}}
  desired: {r: *nameless}
  findings: [rejected r @name, kept r spec.managementPolicies, held r spec.managementPolicies]
  fatal: "r:external-name="
TakingOverWithABlankOverAnothersName:
  reason: Allowing the blank does not remove a name that another manager owns.
  observed: {r: &annotated {like: import, owners: {kubectl-annotate: ["@name"]}}}
  desired: {r: {like: import, "@name": "", spec.managementPolicies: ["*"]}}
  want: {r: *observing}
  findings: [held r @name, kept r spec.managementPolicies, held r spec.managementPolicies]
  says: [or takes control of this one]
TakingMoreControl:
  reason: An import that is paused, or that the provider may not yet update or delete, is taken over too.
  observed:
    paused: {like: import, spec.managementPolicies: []}
    create: {like: import, spec.managementPolicies: [Observe, Create]}
    update: {like: import, spec.managementPolicies: [Observe, Update]}
  desired: {paused: *own, create: *nameless, update: *own}
  want:
    paused: {"@name": shared, spec.managementPolicies: []}
    create: {"@name": shared, spec.managementPolicies: [Observe, Create]}
    update: {"@name": shared, spec.managementPolicies: [Observe, Update]}
  findings:
  - held paused @name
  - kept paused spec.managementPolicies
  - held paused spec.managementPolicies
  - held create @name
  - kept create spec.managementPolicies
  - held create spec.managementPolicies
  - held update @name
  - kept update spec.managementPolicies
  - held update spec.managementPolicies
MoreControlOverItsOwn:
  reason: Turning deletion on is no takeover if the provider created the resource, or has seen none.
  observed:
    created: {like: rds, spec.managementPolicies: [Observe, Create, Update, LateInitialize], owners: {provider-aws: ["@name"]}}
    unborn: {like: import, spec.managementPolicies: [], status: <absent>}
  desired: {created: {like: rds, "@name": readable, spec.managementPolicies: ["*"]}, unborn: *nameless}
  want: {created: {metadata.annotations: <absent>}, unborn: {"@name": shared}}
  pinned: [unborn]
  findings: [kept created @name, warned created spec.managementPolicies, filled unborn @name]
TakingOverWithNoLiveName:
  reason: An import that gets control needs an entry. A name from the ID would then give the provider the shared bucket.
  xr: {"@allow": "r:spec.managementPolicies="}
  observed: {r: {like: import, "@name": <absent>}}
  desired: {r: *nameless}
  want: {r: {metadata.annotations: <absent>}}
  pinned: [r]
  spent: [inUse r r:spec.managementPolicies]
  findings: [allowed r spec.managementPolicies]
TakingOverTheSameResource:
  reason: An import that gets control waits, but its name does not. The render has the live one, or leaves alone one that it never set.
  observed: {named: {like: import}, annotated: *annotated}
  desired: {named: {like: import, spec.managementPolicies: ["*"]}, annotated: *nameless}
  want: {named: {spec.managementPolicies: [Observe]}, annotated: {spec.managementPolicies: [Observe]}}
  findings: [held named spec.managementPolicies, held annotated spec.managementPolicies]
ObserveOnlyByHand:
  reason: The render leaves the policies alone, so it takes nothing over.
  observed: {db: {like: rds, spec.managementPolicies: [Observe], owners: {provider-aws: ["@name"], kubectl-patch: [spec.managementPolicies]}}}
  desired: {db: {like: rds, "@name": readable}}
  want: {db: {metadata.annotations: <absent>}}
  findings: [kept db @name]
TakingBackItsOwnResource:
  reason: A resource that the provider created and named is nobody else's.
  observed: {db: {like: rds, spec.managementPolicies: [Observe], owners: {provider-aws: ["@name"]}}}
  desired: {db: {like: rds, "@name": ""}}
  want: {db: {metadata.annotations: <absent>}}
  findings: [filled db @name, warned db spec.managementPolicies]
FromTheIDOnlyIfGuarded:
  input: {rules: [{externalName: Warn}]}
  observed: {db: {like: rds, "@name": <absent>}}
  desired: {db: {like: rds, "@name": ""}}
  findings: [warned db @name]
ReadyWithNoID:
  reason: A ready resource is settled, and is not pinned.
  observed: {server: {like: azure, "@name": orders}}
  desired: {server: {like: azure, "@name": orders}}

AnnotationsAreAList:
  reason: A name has no place in a list, so the render stays as it is.
  observed: {db: {like: rds, "@name": <absent>}}
  desired: {db: {like: rds, metadata.annotations: [a]}}
  findings: [filled db @name]
CopiesStay:
  reason: Strings that differ only by a held name go on naming the live resource. One that changes in another way too waits with the name.
  observed:
    db: {like: rds, spec.forProvider.tags: {id: db-7QZ3, team: a}}
    c: &naming {like: configMap, data.policy: '{"Resource": ["arn:db-7QZ3", "arn:db-7QZ3/*"]}', data.both: a db-7QZ3}
  desired:
    db: {like: rds, "@name": db-350x, spec.forProvider.tags: {id: db-350x, team: b}}
    c: &renaming {like: configMap, data.policy: '{"Resource": ["arn:db-350x", "arn:db-350x/*"]}', data.both: b db-350x}
  want:
    db: {"@name": db-7QZ3, spec.forProvider.tags.id: db-7QZ3}
    c: {data.policy: '{"Resource": ["arn:db-7QZ3", "arn:db-7QZ3/*"]}', data.both: a db-7QZ3}
  findings: [held db @name, kept db spec.forProvider.tags.id, kept c data.policy, held c data.both]
  says: ["data.policy: kept the live value (it names the live external name)", "data.both: held: it stays as it is live, because it names something that waits"]
CopiesStayInNamedItems:
  reason: An item that is called after the held name is the same item.
  observed: {db: {like: rds}, h: {like: helm, spec.forProvider.values.stores: [{name: db-7QZ3}]}}
  desired: {db: {like: rds, "@name": db-350x}, h: {like: helm, spec.forProvider.values.stores: [{name: other}, {name: db-350x}]}}
  want: {db: {"@name": db-7QZ3}, h: {spec.forProvider.values.stores: [{name: other}, {name: db-7QZ3}]}}
  findings: [held db @name, "kept h spec.forProvider.values.stores[1].name"]
CopiesOfTheProvidersNameStay:
  reason: The rendered name is not the resource's, whoever owns the live one. Nothing waits, so a string that changes in another way too only gets a warning.
  observed: {db: {like: rds, owners: {provider: ["@name"]}}, c: {like: configMap, data: {id: db-7QZ3, both: a db-7QZ3}}}
  desired: {db: {like: rds, "@name": db-main}, c: {like: configMap, data: {id: db-main, both: b db-main}}}
  want: {db: {metadata.annotations: <absent>}, c: {data.id: db-7QZ3}}
  findings: [kept db @name, kept c data.id, warned c data.both]
  says: ["data.both: it names an external resource by a rendered name that is not applied"]
CopiesOfABlankNameStay:
  reason: A template that has lost the name has lost it in its copies too.
  observed: {db: {like: rds}, c: {like: configMap, data.arn: "arn:db-7QZ3/*"}}
  desired: {db: {like: rds, "@name": <no value>}, c: {like: configMap, data.arn: "arn:<no value>/*"}}
  want: {db: {"@name": db-7QZ3}, c: {data.arn: "arn:db-7QZ3/*"}}
  findings: [filled db @name, kept c data.arn]
CopiesFollowAnAllowedName:
  reason: The name and its copies change together.
  xr: {"@allow": "db:external-name=db-350x"}
  observed: {db: {like: rds}, c: *naming}
  desired: {db: {like: rds, "@name": db-350x}, c: *renaming}
  pinned: [db]
  spent: [inUse db db:external-name]
  findings: [allowed db @name]
CopyLetGo:
  reason: An entry lets one string go, and is spent by that. The policy of its resource lets the other go.
  input: {rules: [{match: {names: [d]}, externalName: Ignore}]}
  xr: {"@allow": "c:data.id=db-350x"}
  observed: {db: {like: rds}, c: {like: configMap, data.id: db-7QZ3}, d: *naming}
  desired: {db: {like: rds, "@name": db-350x}, c: {like: configMap, data.id: db-350x}, d: *renaming}
  want: {db: {"@name": db-7QZ3}}
  pinned: [c]
  spent: [inUse c c:data.id]
  findings: [allowed c data.id, held db @name]
AllowedNameMovesWhole:
  reason: A resource whose own name changes does not follow another's.
  xr: {"@allow": "logs:external-name=db-350x-logs"}
  observed: {db: {like: rds}, logs: {like: vpc, "@name": db-7QZ3-logs, spec.forProvider.tags.id: db-7QZ3-logs}}
  desired: {db: {like: rds, "@name": db-350x}, logs: {like: vpc, "@name": db-350x-logs, spec.forProvider.tags.id: db-350x-logs}}
  want: {db: {"@name": db-7QZ3}}
  pinned: [logs]
  spent: [inUse logs logs:external-name]
  findings: [held db @name, allowed logs @name]
CopyOfALongerNameFollowsIt:
  reason: The longest name in a string decides.
  xr: {"@allow": "logs:external-name=db-350x-logs"}
  observed: {db: {like: rds}, logs: {like: vpc, "@name": db-7QZ3-logs}, c: {like: configMap, data.logs: db-7QZ3-logs}}
  desired: {db: {like: rds, "@name": db-350x}, logs: {like: vpc, "@name": db-350x-logs}, c: {like: configMap, data.logs: db-350x-logs}}
  want: {db: {"@name": db-7QZ3}}
  pinned: [logs]
  spent: [inUse logs logs:external-name]
  findings: [held db @name, allowed logs @name]
FailingNestedXRMayHaveResources:
  reason: Its pipeline fails and it is not ready, but that says nothing of the database in it.
  observed:
    store:
      like: nested
      "@name": db-7QZ3
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError}, {type: Ready, status: "False"}]
  desired: {store: {like: nested, "@name": other}}
  want: {store: {"@name": db-7QZ3}}
  findings: [held store @name]
