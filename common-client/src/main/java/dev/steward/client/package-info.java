/** Sends events to Steward's topics and reads records from them. */
@NullMarked
package dev.steward.client;

import org.jspecify.annotations.NullMarked;
