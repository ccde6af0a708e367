{{- $services := include "steward.services" . | fromJson }}
{{- range $name, $service := $services }}
{{- $settings := dict "steward.kafka.bootstrap" $.Values.kafka.bootstrap "steward.database.url" $.Values.database.url "steward.peers" (keys $services | sortAlpha | join ",") }}
{{- if eq $name "provisioner" }}
{{- $_ := set $settings "steward.provisioner.trusted-models" (join "," $.Values.trust.models) }}
{{- $_ := set $settings "steward.provisioner.trust-role" $.Values.trust.role }}
{{- $_ := set $settings "steward.provisioner.privileged-models" (join "," $.Values.privilegedModels) }}
{{- $_ := set $settings "steward.provisioner.default-network" $.Values.guardRails.defaultNetwork }}
{{- if eq $.Values.guardRails.secretSource $.Release.Namespace }}
{{- fail "guardRails.secretSource must not be Steward's own namespace, because any model could copy its credentials" }}
{{- end }}
{{- $_ := set $settings "steward.provisioner.secret-source" $.Values.guardRails.secretSource }}
{{- $_ := set $settings "steward.provisioner.allowed-kinds" (include "steward.kinds" $ | fromJson | keys | sortAlpha | join ",") }}
{{- else if eq $name "undertaker" }}
{{- $_ := set $settings "steward.undertaker.min-destroy-delay" $.Values.minDestroyDelay }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $service.fullName }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{ toJson $service.selector }}
automountServiceAccountToken: {{ ne $name "controller-updater" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $service.fullName }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{ toJson $service.selector }}
spec:
  replicas: {{ $service.replicas }}
  selector:
    matchLabels: {{ toJson $service.selector }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {{ toJson $service.selector }}
      annotations: {{ toJson $service.podAnnotations }}
    spec:
      serviceAccountName: {{ $service.fullName }}
      # Spring would take variables such as STEWARD_PROVISIONER_PORT for settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      nodeSelector: {{ toJson $service.nodeSelector }}
      tolerations: {{ toJson $service.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{ toJson $service.selector }}
      containers:
        - name: {{ $name }}
          image: {{ printf "%s%s:%s" $.Values.image.prefix $name ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          env:
            - name: SPRING_APPLICATION_JSON
              value: {{ merge $settings $service.settings | toJson | quote }}
            - name: SPRING_CONFIG_IMPORT
              value: configtree:/etc/steward/credentials/
            {{- with $service.javaOptions }}
            - name: JDK_JAVA_OPTIONS
              value: {{ quote . }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          # A service serves HTTP only once PostgreSQL has answered.
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 1800
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            periodSeconds: 3
            timeoutSeconds: 5
          resources: {{ toJson $service.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: credentials, mountPath: /etc/steward/credentials, readOnly: true}
            {{- if $.Values.tlsSecret }}
            - {name: tls, mountPath: /etc/steward/tls, readOnly: true}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 128Mi}
        - name: credentials
          secret: {secretName: {{ quote $service.secret }}, defaultMode: 288}
        {{- with $.Values.tlsSecret }}
        - name: tls
          secret: {secretName: {{ quote . }}, defaultMode: 288}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $service.fullName }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{ toJson $service.selector }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{ toJson $service.selector }}
{{- end }}
