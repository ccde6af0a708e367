package dev.steward.provisioner;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ModelReleased;
import dev.steward.provisioner.application.ApplicationEntity;
import dev.steward.provisioner.application.ApplicationRepository;
import dev.steward.provisioner.model.ModelEntity;
import dev.steward.provisioner.model.ModelRepository;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores the events about models and applications, and wakes the keys that they concern. */
public class ProvisionerEventHandler implements EventHandler {
    private final ModelRepository models;
    private final ApplicationRepository applications;
    private final Clock clock;
    private final boolean undertakerDeployed;

    public ProvisionerEventHandler(
            ModelRepository models, ApplicationRepository applications, Clock clock, boolean undertakerDeployed) {
        this.clock = clock;
        this.models = models;
        this.applications = applications;
        this.undertakerDeployed = undertakerDeployed;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.APPLICATIONS, Topic.MODELS, Topic.LIFE, Topic.LOCK);
    }

    @Override
    public void store(EventBatch batch) {
        Map<Boolean, List<Message>> aboutApplication =
                batch.messages().collect(Collectors.partitioningBy(ApplicationEvent.class::isInstance));
        var applicationRows = applications.findOrCreate(keys(aboutApplication.get(true)), ApplicationEntity::new);
        var modelRows = models.findOrCreate(keys(aboutApplication.get(false)), ModelEntity::new);
        var changedModels = new HashSet<String>();
        var concernedModels = new HashSet<String>();
        var releasedModels = new HashSet<String>();
        batch.forEach(message -> {
            if (message instanceof ApplicationEvent event) {
                ApplicationEntity row = requireNonNull(applicationRows.get(event.key()));
                if (row.updateWanted(application -> application.with(event), clock.instant())) {
                    applications.save(row);
                    batch.wake(row.key());
                }
            } else {
                ModelEntity row = requireNonNull(modelRows.get(message.key()));
                DesiredModel before = row.wanted();
                if (row.updateWanted(model -> model.with(message, undertakerDeployed))) {
                    models.save(row);
                    if (row.wanted().hasNewsSince(before)) {
                        changedModels.add(row.getId());
                    }
                    if (row.wanted().concernsApplicationsSince(before)) {
                        concernedModels.add(row.getId());
                    }
                    if (message instanceof ModelReleased) {
                        releasedModels.add(row.getId());
                    }
                }
            }
        });
        if (!changedModels.isEmpty()) {
            // Unlike a lock, a release is not acknowledged, so runs that are writing are cancelled at once.
            Stream.concat(
                            changedModels.stream().map(model -> new WorkKey(model, "")),
                            applications.findKeysIn(concernedModels).stream())
                    .forEach(key -> {
                        if (releasedModels.contains(key.subject())) {
                            batch.wakeUrgently(key);
                        } else {
                            batch.wake(key);
                        }
                    });
        }
    }

    @Override
    public boolean expire(Instant before, Consumer<WorkKey> wake) {
        List<ApplicationEntity> rows = applications.findTop10ByTouchedBefore(before);
        var modelRows = models.findOrCreate(rows.stream().map(row -> row.key().subject()), ModelEntity::new);
        for (ApplicationEntity row : rows) {
            DesiredModel model =
                    requireNonNull(modelRows.get(row.key().subject())).desired();
            if (row.expire(application -> application.expiring(model, row.progress()), clock.instant())) {
                wake.accept(row.key());
            }
        }
        return !rows.isEmpty();
    }

    private static Stream<String> keys(@Nullable List<Message> messages) {
        return requireNonNull(messages).stream().map(Message::key);
    }
}
