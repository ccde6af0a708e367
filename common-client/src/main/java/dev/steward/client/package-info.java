/** Sends events and reads reports, as any outside program would. */
@NullMarked
package dev.steward.client;

import org.jspecify.annotations.NullMarked;
