{{- if .Values.serviceMonitor.enabled }}
{{- range include "steward.services" . | fromJson }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .fullName }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{ toJson .selector }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{ toJson .selector }}
  ports:
    - {name: http, port: 8080}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ merge (include "steward.selector" . | fromJson) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels: {{ include "steward.selector" . }}
  endpoints:
    # The alert rules go by the metrics' own label `service`.
    - {port: http, path: /actuator/prometheus, honorLabels: true}
{{- end }}
