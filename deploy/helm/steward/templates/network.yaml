{{- with .Values.networkPolicy }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $.Release.Name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{ include "steward.selector" $ }}
spec:
  podSelector:
    matchLabels: {{ include "steward.selector" $ }}
  policyTypes: [Ingress{{ if .egress }}, Egress{{ end }}]
  {{- if or .metricsFrom $.Values.serviceMonitor.enabled }}
  ingress:
    - ports: [{port: http}]
      from: {{ toJson .metricsFrom }}
  {{- end }}
  {{- with .egress }}
  egress: {{ toJson . }}
  {{- end }}
{{- end }}
{{- end }}
