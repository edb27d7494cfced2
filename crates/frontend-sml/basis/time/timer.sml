(* public: structure Timer, signature TIMER *)

signature TIMER =
sig
  type cpu_timer
  type real_timer
  val startCPUTimer : unit -> cpu_timer
  val checkCPUTimes :
    cpu_timer
    -> {nongc : {usr : Time.time, sys : Time.time}, gc : {usr : Time.time, sys : Time.time}}
  val checkCPUTimer : cpu_timer -> {usr : Time.time, sys : Time.time}
  val checkGCTime : cpu_timer -> Time.time
  val totalCPUTimer : unit -> cpu_timer
  val startRealTimer : unit -> real_timer
  val checkRealTimer : real_timer -> Time.time
  val totalRealTimer : unit -> real_timer
end

(* WASI does not tell user from system time, so all of it counts as the user's, the collector's
   included. On a host with no processor clock, elapsed time stands in. *)
structure Timer :> TIMER =
struct
  type cpu_timer = Time.time
  type real_timer = Time.time

  fun startRealTimer () = case TimeKernel.steadyClock () of SOME t => t | NONE => Time.now ()
  fun startCPUTimer () =
    case TimeKernel.processorClock () of SOME t => t | NONE => startRealTimer ()

  fun checkRealTimer start = Time.- (startRealTimer (), start)
  fun checkCPUTimer start = {usr = Time.- (startCPUTimer (), start), sys = Time.zeroTime}
  fun checkGCTime _ = Time.zeroTime
  fun checkCPUTimes start =
    {nongc = checkCPUTimer start, gc = {usr = Time.zeroTime, sys = Time.zeroTime}}

  val realStart = startRealTimer ()
  val cpuStart = startCPUTimer ()
  fun totalRealTimer () = realStart
  fun totalCPUTimer () = cpuStart
end
