package dev.steward.undertaker.model.rules;

import dev.steward.events.value.ModelUuid;
import java.util.List;

/**
 * What the events and the settings say about a model.
 *
 * @param hosted empty unless this is a dying system model
 */
public record DesiredModelLifecycle(
        ModelUuid uuid, LatestModelEvents events, List<HostedModel> hosted, UndertakerSettings settings) {}
