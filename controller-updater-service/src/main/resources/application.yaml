spring.config.import: classpath:steward-runtime.yaml
steward:
  service: controller-updater
  database.schema: controller_updater
