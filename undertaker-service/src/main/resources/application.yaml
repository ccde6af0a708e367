spring.config.import: classpath:steward-runtime.yaml
steward:
  service: undertaker
  database.schema: undertaker
  # Most of its runs make no call, and the more end together, the fewer transactions they need.
  work.runners: 512
