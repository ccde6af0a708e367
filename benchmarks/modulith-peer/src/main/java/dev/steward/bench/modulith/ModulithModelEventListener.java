package dev.steward.bench.modulith;

import jakarta.persistence.EntityManager;
import java.util.Objects;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

@Component
class ModulithModelEventListener {
    record Created(Data data) {
        record Data(String modelUuid, String name, long version) {}
    }

    private final EntityManager entities;
    private final ApplicationEventPublisher events;

    ModulithModelEventListener(EntityManager entities, ApplicationEventPublisher events) {
        this.entities = entities;
        this.events = events;
    }

    @KafkaListener(topics = "peer.models")
    @Transactional
    public void created(Created event) {
        Created.Data data = event.data();
        ModelEntity model =
                Objects.requireNonNullElseGet(entities.find(ModelEntity.class, data.modelUuid()), ModelEntity::new);
        if (data.version() > model.version) {
            model.uuid = data.modelUuid();
            model.name = data.name();
            model.version = data.version();
            entities.persist(model);
            events.publishEvent(ModelStatusEvent.of(model));
        }
    }
}
