# What the provisioner needs whichever kinds are allowed. Without Helm, add default-kinds.yaml.
- {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch, create, patch]}
- {apiGroups: [""], resources: [services, secrets, serviceaccounts, configmaps], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [""], resources: [pods, persistentvolumeclaims], verbs: [get, list, watch, patch, delete]}
# To ask by a dry run whether a rollout's new pods would be admitted
- {apiGroups: [""], resources: [pods], verbs: [create]}
# For the models' guard rails
- {apiGroups: [""], resources: [resourcequotas, limitranges], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list, watch, create, patch, delete]}
# To explain why a pod or a claim waits, and to record what Steward does
- {apiGroups: [""], resources: [events], verbs: [list, watch, create]}
- {apiGroups: [apps], resources: [statefulsets], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get, list, watch, delete]}
- {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get]}
# For what Juju left of an application
- {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [get, delete]}
