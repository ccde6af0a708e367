spring.config.import: classpath:steward-runtime.yaml
steward:
  service: provisioner
  database.schema: provisioner
