signature COUNTER = sig val next : unit -> int end
