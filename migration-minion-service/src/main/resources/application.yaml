spring.config.import: classpath:steward-runtime.yaml
steward:
  service: migration-minion
  database.schema: migration_minion
