apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-preserve
  annotations:
    meta.crossplane.io/maintainer: The function-preserve maintainers
    meta.crossplane.io/source: github.com/functionpreserve/function-preserve
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Keeps a re-render from duplicating, moving, deleting or locking users out of a resource.
    meta.crossplane.io/readme: |
      Add this function as the last step of a Composition pipeline. With no input
      it keeps each resource's external name, region and account, freezes generated
      passwords, and holds the deletion of whatever cannot be made again.
spec: {}
