/** Stores and reconciles the lifecycle of each model. */
@NullMarked
package dev.steward.undertaker.model;

import org.jspecify.annotations.NullMarked;
