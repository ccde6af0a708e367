package dev.steward.runtime.settings;

import dev.steward.events.Topic;
import java.util.Locale;

/** The four services. Each owns one input topic, and parks the invalid events on it. */
public enum ServiceName {
    PROVISIONER(Topic.APPLICATIONS),
    UNDERTAKER(Topic.MODELS),
    MIGRATION_MINION(Topic.MIGRATIONS),
    CONTROLLER_UPDATER(Topic.EXTERNAL_CONTROLLERS);

    private final Topic ownTopic;

    ServiceName(Topic ownTopic) {
        this.ownTopic = ownTopic;
    }

    public Topic ownTopic() {
        return ownTopic;
    }

    public boolean owns(Topic topic) {
        return topic == ownTopic;
    }

    /** Returns the name in settings, consumer groups and reports, such as {@code migration-minion}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
