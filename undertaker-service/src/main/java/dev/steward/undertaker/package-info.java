/** The undertaker: reports each model's life, and is the only one to delete a namespace. */
@NullMarked
package dev.steward.undertaker;

import org.jspecify.annotations.NullMarked;
