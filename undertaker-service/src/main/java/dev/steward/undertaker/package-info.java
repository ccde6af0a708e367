/** The undertaker, which reports each model's status and is the only service that deletes a namespace. */
@NullMarked
package dev.steward.undertaker;

import org.jspecify.annotations.NullMarked;
