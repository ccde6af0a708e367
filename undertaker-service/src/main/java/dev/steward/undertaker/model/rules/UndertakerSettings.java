package dev.steward.undertaker.model.rules;

import java.time.Duration;

/**
 * The operator's settings that the rules depend on.
 *
 * @param minDestroyDelay zero unless every destroy must wait
 */
public record UndertakerSettings(boolean provisionerDeployed, Duration minDestroyDelay) {}
