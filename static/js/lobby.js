// The pages before there is a seat. Their forms carry a key, by which the server knows one that is sent twice.
import "./copy.js";
import "./forms/taps.js";
