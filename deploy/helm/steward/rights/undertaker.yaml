- {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch, delete]}
- {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list, delete]}
- {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, patch]}
- {apiGroups: [""], resources: [resourcequotas], verbs: [get, create]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles, clusterrolebindings], verbs: [list, watch, delete]}
- {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch, delete]}
- {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch, delete]}
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  verbs: [list, watch, delete]
