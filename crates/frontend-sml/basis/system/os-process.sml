(* public: signature OS_PROCESS
   internal: structure OSProcess *)

signature OS_PROCESS =
sig
  type status
  val success : status
  val failure : status
  val isSuccess : status -> bool
  val system : string -> status
  val atExit : (unit -> unit) -> unit
  val exit : status -> 'a
  val terminate : status -> 'a
  val getEnv : string -> string option
  val sleep : TimeKernel.time -> unit
end

structure OSProcess : OS_PROCESS =
struct
  datatype status = Status of int32

  val success = Status 0
  val failure = Status 1
  fun isSuccess status = status = success

  fun system (_ : string) : status =
    raise Wasi.SysErr ("WASI cannot start other programs", SOME (Wasi.Errno Errno.notImplemented))

  val actions : (unit -> unit) list ref = ref []
  val exiting = ref false

  fun runActions () =
    (exiting := true;
     case !actions of
       action :: earlier => (actions := earlier; action () handle _ => (); runActions ())
     | [] => ())

  fun atExit action =
    if !exiting then () else (actions := action :: !actions; Runtime.exitHook := SOME runActions)

  fun terminate (Status code) = (Wasi.exit code; (_prim "trap" : unit -> 'a) ())

  (* Output that cannot be written is reported, and no handler of the program's sees that. *)
  fun exit status = (Runtime.finish () handle e => Runtime.uncaught e; terminate status)

  val getEnv = HostStrings.variable

  fun sleep time =
    let val nanoseconds = TimeKernel.toDelay time
    in if nanoseconds > 0 then ignore (Poll.wait [Poll.After nanoseconds]) else () end
end
