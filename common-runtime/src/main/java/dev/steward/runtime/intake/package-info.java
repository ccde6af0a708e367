/** From Kafka to stored desired state, in one transaction per batch. */
@NullMarked
package dev.steward.runtime.intake;

import org.jspecify.annotations.NullMarked;
