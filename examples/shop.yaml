kind: Model
name: shop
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
