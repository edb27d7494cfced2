(* public: signature OS_IO
   internal: structure OSIO *)

signature OS_IO =
sig
  eqtype iodesc
  val hash : iodesc -> word
  val compare : iodesc * iodesc -> order
  eqtype iodesc_kind
  val kind : iodesc -> iodesc_kind
  structure Kind :
  sig
    val file : iodesc_kind
    val dir : iodesc_kind
    val symlink : iodesc_kind
    val tty : iodesc_kind
    val pipe : iodesc_kind
    val socket : iodesc_kind
    val device : iodesc_kind
  end
  eqtype poll_desc
  type poll_info
  val pollDesc : iodesc -> poll_desc option
  val pollToIODesc : poll_desc -> iodesc
  exception Poll
  val pollIn : poll_desc -> poll_desc
  val pollOut : poll_desc -> poll_desc
  val pollPri : poll_desc -> poll_desc
  val poll : poll_desc list * TimeKernel.time option -> poll_info list
  val isIn : poll_info -> bool
  val isOut : poll_info -> bool
  val isPri : poll_info -> bool
  val infoToPollDesc : poll_info -> poll_desc
end

structure OSIO :> OS_IO where type iodesc = Wasi.iodesc =
struct
  datatype iodesc = datatype Wasi.iodesc

  fun hash (Descriptor fd) = Bits.unsigned32 fd
  fun compare (Descriptor a, Descriptor b) =
    if a < b then LESS else if a = b then EQUAL else GREATER

  type iodesc_kind = Descriptor.kind
  fun kind (Descriptor fd) = Descriptor.kind fd

  structure Kind =
struct
  val file = Descriptor.Regular
  val dir = Descriptor.Directory
  val symlink = Descriptor.Link
  val tty = Descriptor.Terminal
  (* WASI has no kind for a pipe. *)
  val pipe = Descriptor.Unknown
  val socket = Descriptor.Socket
  val device = Descriptor.Device
end

  type poll_desc = {fd : int32, input : bool, output : bool}
  type poll_info = {asked : poll_desc, input : bool, output : bool}
  exception Poll

  fun pollDesc (Descriptor fd) = SOME {fd = fd, input = false, output = false}
  fun pollToIODesc (d : poll_desc) = Descriptor (#fd d)
  fun pollIn ({fd, output, ...} : poll_desc) = {fd = fd, input = true, output = output}
  fun pollOut ({fd, input, ...} : poll_desc) = {fd = fd, input = input, output = true}
  fun pollPri (_ : poll_desc) : poll_desc = raise Poll
  fun isIn (info : poll_info) = #input info
  fun isOut (info : poll_info) = #output info
  fun isPri (_ : poll_info) = false
  fun infoToPollDesc (info : poll_info) = #asked info

  (* A regular file is always ready, so it is not put to the host. *)
  fun poll (descriptors : poll_desc list, timeout) =
    let
      fun eventsOf {fd, input, output} =
        (if input then [Poll.Readable fd] else []) @ (if output then [Poll.Writable fd] else [])
      fun isFile (d : poll_desc) = Descriptor.kind (#fd d) = Kind.file
      val (files, others) = List.partition isFile descriptors
      val ready = List.concat (map eventsOf files)
      val limit = if null ready then Option.map TimeKernel.toDelay timeout else SOME 0
      val events =
        List.concat (map eventsOf others)
        @ (case limit of SOME n => [Poll.After n] | NONE => [])
      val occurred = ready @ map (fn index => List.nth (events, index)) (Poll.wait events)
      fun has event = List.exists (fn other => other = event) occurred
      fun report (asked as {fd, input, output}) =
        case (input andalso has (Poll.Readable fd), output andalso has (Poll.Writable fd)) of
          (false, false) => NONE
        | (input, output) => SOME {asked = asked, input = input, output = output}
    in List.mapPartial report descriptors end
end
