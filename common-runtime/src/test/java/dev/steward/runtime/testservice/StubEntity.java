package dev.steward.runtime.testservice;

import dev.steward.runtime.store.KeyedEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "scale")
@DynamicUpdate
class StubEntity extends KeyedEntity {
    long version;
    int wanted;
    Integer reached;
    String note;

    StubEntity() {}

    StubEntity(String id) {
        super(id);
    }
}
