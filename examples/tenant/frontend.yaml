apiVersion: apps/v1
kind: Deployment
metadata:
  name: frontend
spec:
  replicas: 2
  selector:
    matchLabels: {app: frontend}
  template:
    metadata:
      labels: {app: frontend}
    spec:
      # As process 1, httpd ignores SIGTERM.
      terminationGracePeriodSeconds: 1
      containers:
        - name: frontend
          image: busybox:1.36
          command: [httpd, -f, -p, "8080", -h, /pages]
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /, port: http}
            periodSeconds: 2
          volumeMounts:
            - {name: pages, mountPath: /pages}
      volumes:
        - name: pages
          configMap: {name: pages}
---
apiVersion: v1
kind: Service
metadata:
  name: frontend
spec:
  selector: {app: frontend}
  ports:
    - {name: http, port: 80, targetPort: http}
