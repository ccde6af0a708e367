{{- range $name, $service := include "steward.services" . | fromJson }}
{{- if ne $name "controller-updater" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $service.fullName }}
  labels: {{ toJson $service.selector }}
rules:
  {{- $.Files.Get (printf "rights/%s.yaml" $name) | trim | nindent 2 }}
  {{- range include "steward.kinds" $ | fromJson }}
  {{- if eq $name "provisioner" }}
  - {apiGroups: [{{ quote .group }}], resources: [{{ quote .resource }}], verbs: [get, list, watch, create, patch, delete]}
  {{- if and (eq .group "batch") (eq .resource "cronjobs") (not (hasKey (include "steward.kinds" $ | fromJson) "Job.batch")) }}
  # To suspend the Jobs that a CronJob has made
  - {apiGroups: [batch], resources: [jobs], verbs: [list, patch]}
  {{- end }}
  {{- else if and (eq $name "undertaker") (ne .resource "secrets") }}
  - {apiGroups: [{{ quote .group }}], resources: [{{ quote .resource }}], verbs: [list]}
  {{- end }}
  {{- end }}
  {{- if and (eq $name "provisioner") $.Values.trust.models }}
  {{- $.Files.Get "rights/trust.yaml" | replace "\"cluster-admin\"" (quote $.Values.trust.role) | trim | nindent 2 }}
  {{- end }}
  {{- range $service.mayList }}
  - {apiGroups: {{ toJson .apiGroups }}, resources: {{ toJson .resources }}, verbs: [list]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $service.fullName }}
  labels: {{ toJson $service.selector }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $service.fullName }}}
subjects:
  - {kind: ServiceAccount, namespace: {{ quote $.Release.Namespace }}, name: {{ $service.fullName }}}
{{- end }}
{{- end }}
