spring.config.import: classpath:steward-runtime.yaml
steward:
  service: migration-minion
  database.schema: migration_minion

# A login that would wait longer for its turn is left for a later run. The rate comes from steward.logins.*.
resilience4j.ratelimiter.configs.logins.timeout-duration: 20s
