package dev.steward.runtime.testservice;

import dev.steward.runtime.store.KeyedEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "scale")
@DynamicUpdate
class ScaleEntity extends KeyedEntity {
    long version;
    int wanted;
    Integer reached;
    String note;

    ScaleEntity() {}

    ScaleEntity(String id) {
        super(id);
    }
}
