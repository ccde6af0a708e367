kind: Model
name: shop
labels: {tier: gold}
quota: {pods: 20, requests.storage: 20Gi}
limits:
  defaultRequest: {cpu: 10m, memory: 32Mi}
  default: {memory: 512Mi}
network: isolated
secrets:
  - {name: admin, generate: [password]}
---
kind: Application
model: shop
name: db
scale: 2
containers:
  - name: db
    image: redis:8
    ports: [6379]
    mounts: {data: /data}
storage:
  - {name: data, size: 1Gi}
---
kind: Application
model: shop
name: web
scale: 3
containers:
  - name: web
    image: nginx:1.29
    ports: [80]
    env: {DATABASE_PORT: 6379, CACHE: true}
