/** Consumes events from Kafka and stores them as desired state, in one transaction for each batch. */
@NullMarked
package dev.steward.runtime.intake;

import org.jspecify.annotations.NullMarked;
