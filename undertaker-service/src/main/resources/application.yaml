spring.config.import: classpath:steward-runtime.yaml
steward:
  service: undertaker
  database.schema: undertaker
  # Most runs of the undertaker make no call, and runs that end at the same time share a transaction.
  work.runners: 512
