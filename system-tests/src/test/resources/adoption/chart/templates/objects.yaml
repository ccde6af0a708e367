apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  color: blue
  {{- if .Values.verbose }}
  verbose: "yes"
  {{- end }}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{port: {{ .Values.port }}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web, app.kubernetes.io/managed-by: Helm}}
    spec:
      containers:
        - name: web
          image: {{ .Values.image }}
          env:
            - {name: MODE, value: shop}
            {{- if .Values.verbose }}
            - {name: VERBOSE, value: "yes"}
            {{- end }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: {{ .Values.replicas }}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  selector: {matchLabels: {tier: {{ .Values.tier }}, app.kubernetes.io/managed-by: Helm}}
  template:
    metadata: {labels: {tier: {{ .Values.tier }}, app.kubernetes.io/managed-by: Helm}}
    spec:
      containers: [{name: db, image: "example:1", volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.size }}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: seed}
spec:
  completions: 0
  template:
    spec: {restartPolicy: Never, containers: [{name: seed, image: "example:1"}]}
