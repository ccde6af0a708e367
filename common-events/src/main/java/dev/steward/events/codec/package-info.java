/** Converts between the message records and CloudEvents 1.0 in JSON. */
@NullMarked
package dev.steward.events.codec;

import org.jspecify.annotations.NullMarked;
