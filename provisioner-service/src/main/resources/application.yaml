spring.config.import: classpath:steward-runtime.yaml
steward:
  service: provisioner
  database.schema: provisioner

# It warns of each part of a specification that passes through in Kubernetes' own shape.
logging.level.io.fabric8.kubernetes.model.jackson.BeanPropertyWriterDelegate: error
