spring.config.import: classpath:steward-runtime.yaml
steward:
  service: undertaker
  database.schema: undertaker
