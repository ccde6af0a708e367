# What the provisioner needs whichever kinds are allowed. Without Helm, add default-kinds.yaml.
- {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch, create, patch]}
- {apiGroups: [""], resources: [services, secrets, serviceaccounts, configmaps], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [""], resources: [pods, persistentvolumeclaims], verbs: [get, list, watch, patch, delete]}
# To ask by a dry run whether a rollout's new pods would be admitted
- {apiGroups: [""], resources: [pods], verbs: [create]}
- {apiGroups: [""], resources: [resourcequotas], verbs: [list]}
- {apiGroups: [""], resources: [events], verbs: [list, watch, create]}
- {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get, list, watch, delete]}
- {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get]}
# For what Juju left of an application
- {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [get, delete]}
