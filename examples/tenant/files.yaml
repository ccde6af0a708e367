apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: files
spec:
  serviceName: files
  replicas: 1
  selector:
    matchLabels: {app: files}
  template:
    metadata:
      labels: {app: files}
    spec:
      # As process 1, httpd ignores SIGTERM.
      terminationGracePeriodSeconds: 1
      containers:
        - name: files
          image: busybox:1.36
          command:
            - sh
            - -c
            - echo "<p>Started on $(date)</p>" >>/srv/files/index.html && exec httpd -f -p 8080 -h /srv
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /files/, port: http}
            periodSeconds: 2
          volumeMounts:
            - {name: archive, mountPath: /srv/files}
  volumeClaimTemplates:
    - metadata:
        name: archive
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: files
spec:
  clusterIP: None
  selector: {app: files}
  ports:
    - {name: http, port: 8080, targetPort: http}
