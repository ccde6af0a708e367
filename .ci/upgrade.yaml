# What .ci/upgrade deploys with the released Steward. Between them, the applications use most fields of the short form.
kind: Model
name: shop
---
# It is scaled down to 2, and so has a retained claim.
kind: Application
model: shop
name: db
scale: 3
containers:
  - name: db
    image: postgres:17
    args: [-c, max_connections=50]
    env: {PGDATA: /data/pg, ARCHIVE: $(PGDATA)/archive, EMPTY: ""}
    envFromSecrets:
      POSTGRES_PASSWORD: {secret: credentials, key: token}
    ports: [5432]
    mounts: {data: /data, logs: /logs}
    resources:
      requests: {cpu: 0.5, memory: 0.5Gi}
      limits: {cpu: 1000m, memory: 1024Mi}
    readinessProbe: {exec: {command: [pg_isready]}, periodSeconds: 5}
    livenessProbe: {tcpSocket: {port: 5432}, initialDelaySeconds: 0}
  - name: exporter
    image: example.com/exporter
    command: [/exporter]
    ports: [9187]
storage:
  - {name: data, size: 1Gi}
  - {name: logs, size: 0.5Gi, storageClass: standard, accessMode: ReadWriteOncePod}
---
# It is upgraded once.
kind: Application
model: shop
name: web
scale: 2
restartToken: first
containers:
  - name: web
    image: nginx:1.28
    ports: [80, 443]
    mounts: {cache: /var/cache/nginx}
    startupProbe: {httpGet: {path: /, port: 80}, failureThreshold: 30}
storage:
  - {name: cache, size: 1Gi}
service:
  type: NodePort
  annotations: {example.com/owner: shop}
constraints: {arch: amd64, zones: [east, west]}
imagePullSecrets: [credentials]
podTemplate:
  metadata:
    labels: {tier: front}
    annotations: {prometheus.io/scrape: "true"}
  spec:
    terminationGracePeriodSeconds: 10
    securityContext: {fsGroup: 101}
    tolerations:
      - {key: dedicated, operator: Exists}
    initContainers:
      - {name: prepare, image: "busybox:1.37", command: [touch, /run/ready]}
    containers:
      - name: web
        volumeMounts:
          - {name: run, mountPath: /run}
    volumes:
      - {name: run, emptyDir: {}}
---
# Its claim grows.
kind: Application
model: shop
name: queue
scale: 1
unitTeardown: {timeout: PT1M}
containers:
  - name: queue
    image: rabbitmq:4
    mounts: {spool: /var/lib/rabbitmq}
storage:
  - {name: spool, size: 2Gi}
---
kind: Application
model: shop
name: plain
containers:
  - {name: plain, image: "redis:8"}
