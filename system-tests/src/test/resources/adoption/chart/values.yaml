image: example:1
verbose: true
size: 1Gi
replicas: 1
tier: data
port: 80
