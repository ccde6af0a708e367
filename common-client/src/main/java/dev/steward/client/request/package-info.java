/** Builds requests with the next version, sends them, and waits for their results. */
@NullMarked
package dev.steward.client.request;

import org.jspecify.annotations.NullMarked;
