package dev.steward.bench.modulith;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Model {
    @Id
    String uuid = "";

    String name = "";
    long version;
}
