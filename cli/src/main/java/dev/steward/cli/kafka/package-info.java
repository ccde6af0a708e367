/** Sends events and reads reports, as any outside program would. */
@NullMarked
package dev.steward.cli.kafka;

import org.jspecify.annotations.NullMarked;
