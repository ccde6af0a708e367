/** Names and small values. A constructor refuses what is not valid, so holding one is proof of its form. */
@NullMarked
package dev.steward.events.value;

import org.jspecify.annotations.NullMarked;
