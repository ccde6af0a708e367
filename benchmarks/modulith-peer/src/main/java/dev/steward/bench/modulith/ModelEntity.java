package dev.steward.bench.modulith;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity(name = "Model")
class ModelEntity {
    @Id
    String uuid = "";

    String name = "";
    long version;
}
