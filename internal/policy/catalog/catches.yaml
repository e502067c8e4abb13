# A safety catch is on while it has one of its safe values or, if it lists unsafe ones, none of those.
# Older versions of an API have a list of one item where newer ones have an object.

# To leave one of these out waits, unless that leaves it on. To set it to off waits under Strict.
deletion:
- {path: spec.forProvider.deleteProtection, safe: ["true"]}
- {path: spec.forProvider.deleteProtectionState, safe: [DELETE_PROTECTION_ENABLED]}
- {path: spec.forProvider.deletionPolicy, safe: [ABANDON, PREVENT]}
- {path: spec.forProvider.deletionProtection, safe: ["true", ACTIVE, PROTECTED]}
- {path: spec.forProvider.deletionProtectionEnabled, safe: ["true"]}
- {path: spec.forProvider.disableApiTermination, safe: ["true"]}
- {path: spec.forProvider.enableDeletionProtection, safe: ["true"]}
- {path: spec.forProvider.enableDropProtection, safe: ["true"]}
- {path: spec.forProvider.forceDestroy, unsafe: ["true"]}
- {path: spec.forProvider.purgeProtectionEnabled, safe: ["true"]}
- {path: spec.forProvider.settings.deletionProtectionEnabled, safe: ["true"]}
- {path: "spec.forProvider.settings[0].deletionProtectionEnabled", safe: ["true"]}
- {path: spec.forProvider.skipFinalSnapshot, unsafe: ["true"]}
- {path: spec.forProvider.terminationProtectionEnabled, safe: ["true"]}

# To turn one of these off always waits, because the cloud may delete the backups that it has.
backups:
- {path: spec.forProvider.automatedSnapshotRetentionPeriod, unsafe: ["0"]}
- {path: spec.forProvider.backupRetentionPeriod, unsafe: ["0"]}
- {path: spec.forProvider.pointInTimeRecovery.enabled, safe: ["true"]}
- {path: "spec.forProvider.pointInTimeRecovery[0].enabled", safe: ["true"]}
- {path: spec.forProvider.settings.backupConfiguration.enabled, safe: ["true"]}
- {path: "spec.forProvider.settings[0].backupConfiguration[0].enabled", safe: ["true"]}
- {path: spec.forProvider.snapshotRetentionLimit, unsafe: ["0"]}
