apiVersion: v1
kind: ConfigMap
metadata:
  name: pages
data:
  index.html: |
    <h1>Welcome</h1>
    <p>The archive is under <a href="/files/">/files</a>.</p>
---
# Runs once for each content, so again when its image changes.
apiVersion: batch/v1
kind: Job
metadata:
  name: check-pages
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: check
          image: busybox:1.36
          command: [grep, "<h1>", /pages/index.html]
          volumeMounts:
            - {name: pages, mountPath: /pages}
      volumes:
        - name: pages
          configMap: {name: pages}
