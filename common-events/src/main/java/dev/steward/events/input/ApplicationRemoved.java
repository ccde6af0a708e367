package dev.steward.events.input;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.check.Require;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelUuid;
import java.util.Objects;

/**
 * Remove an application.
 *
 * @param version The highest version in the application lane wins.
 * @param storage Whether the data on its volumes is kept or destroyed.
 */
public record ApplicationRemoved(
        ModelUuid modelUuid,
        ApplicationName name,
        long version,
        @JsonProperty(defaultValue = "keep") ApplicationStorage storage)
        implements ApplicationEvent {
    public ApplicationRemoved {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("name", name);
        storage = Objects.requireNonNullElse(storage, ApplicationStorage.KEEP);
    }
}
