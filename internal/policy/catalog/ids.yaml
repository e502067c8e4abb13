# The kinds whose ID is not their external name, by API group. Each group also stands
# for its namespaced twin. Kinds that always get a name before they are created are left out.
#
# Read by a model from config/externalname.go in crossplane-contrib's provider-upjet-aws
# (0e66589), -gcp (f2e2363) and -azuread (0f8675d), and in newer forks: chlunde's of -aws
# (7189335), wittdennis's of -azure (8ad94ad) and martinflemingdev's of -gcp (1c8f47c).
apigateway.aws.upbound.io: [GatewayResponse, Integration, IntegrationResponse, Method, MethodResponse, MethodSettings, Stage]
appsync.aws.upbound.io: [APIKey]
cloudformation.aws.upbound.io: [Stack]
ec2.aws.upbound.io: [VPCEndpointRouteTableAssociation, VPCEndpointSubnetAssociation]
identitystore.aws.upbound.io: [Group, GroupMembership, User]
iot.aws.upbound.io: [TopicRuleDestination]
kafkaconnect.aws.upbound.io: [Connector, CustomPlugin, WorkerConfiguration]
networkmonitor.aws.upbound.io: [Probe]
ssoadmin.aws.upbound.io: [PermissionsBoundaryAttachment]

apimanagement.azure.upbound.io: [Subscription]
keyvault.azure.upbound.io: [AccessPolicy, Certificate, Key, Secret]
management.azure.upbound.io: [ManagementGroupSubscriptionAssociation]

cloudplatform.gcp.upbound.io: [ProjectDefaultServiceAccounts]
