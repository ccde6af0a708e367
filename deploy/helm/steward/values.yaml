image:
  # A service's image is <prefix><service>:<tag>, as in registry.example.com/steward-provisioner:0.1.0.
  prefix: steward-
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

kafka:
  # Required, such as kafka.example.com:9093.
  bootstrap: ""

database:
  # Required, such as jdbc:postgresql://db.example.com/steward?sslmode=verify-full. It must hold no password.
  url: ""

# An existing Secret whose files appear in /etc/steward/tls, such as the CAs of Kafka and PostgreSQL.
tlsSecret: ""

trust:
  # Models whose applications may have `trust`, by UUID or by name, in which * stands for any text.
  # With any entry here the provisioner may grant `role`, so by default it is a cluster administrator.
  models: []
  role: cluster-admin

# Models whose pods may be privileged, and so may take over a node.
privilegedModels: []

guardRails:
  # For models that state no `network`: isolated keeps other models' pods out, and open does not.
  defaultNetwork: isolated
  # The namespace from which `copyFrom` takes Secrets. Any model may copy any Secret there, so keep nothing else in it.
  secretSource: ""

# Every destroy first retires its model for at least this long, such as 7d, so that a mistake can be undone.
minDestroyDelay: 0s

# The kinds that applications may state in `objects`, each as `Kind.group: resource`. The core group has no name.
# The provisioner may manage them, and the undertaker may list all but Secrets. Yours are added to these:
#   HTTPRoute.gateway.networking.k8s.io: httproutes    adds a kind
#   Ingress.networking.k8s.io: null                    removes one
allowedKinds:
  ConfigMap: configmaps
  CronJob.batch: cronjobs
  Deployment.apps: deployments
  HorizontalPodAutoscaler.autoscaling: horizontalpodautoscalers
  Ingress.networking.k8s.io: ingresses
  Job.batch: jobs
  NetworkPolicy.networking.k8s.io: networkpolicies
  PersistentVolumeClaim: persistentvolumeclaims
  PodDisruptionBudget.policy: poddisruptionbudgets
  Secret: secrets
  Service: services
  ServiceAccount: serviceaccounts
  StatefulSet.apps: statefulsets

# For each service, unless it has its own under `services`.
defaults:
  replicas: 2
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 768Mi}
  # Spring properties that are no secret, such as spring.kafka.security.protocol.
  settings: {}
  javaOptions: ""
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

# `secret` names an existing Secret whose keys are Spring properties, such as spring.datasource.password.
services:
  provisioner:
    enabled: true
    secret: steward-provisioner
  undertaker:
    enabled: true
    secret: steward-undertaker
    # What it may list in every namespace besides allowedKinds, so as to name those that hold up a destroy.
    mayList:
      - {apiGroups: [""], resources: [pods, services, serviceaccounts]}
      - {apiGroups: [apps], resources: [statefulsets]}
  migration-minion:
    enabled: true
    secret: steward-migration-minion
  controller-updater:
    enabled: true
    secret: steward-controller-updater

# Has Kubernetes refuse the services any write to what is not Steward's.
admissionPolicy:
  enabled: true

networkPolicy:
  enabled: true
  # Peers that may read health and metrics. With none, all may if there is a ServiceMonitor, and otherwise nobody.
  metricsFrom: []
  # With any rule here, the services reach nothing else. They need DNS, Kafka, PostgreSQL, Kubernetes and the controllers.
  egress: []

serviceMonitor:
  enabled: false
  labels: {}
