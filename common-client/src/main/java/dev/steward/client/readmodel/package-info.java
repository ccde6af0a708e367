/** Keeps in memory what the topics say about each model, application and external controller. */
@NullMarked
package dev.steward.client.readmodel;

import org.jspecify.annotations.NullMarked;
