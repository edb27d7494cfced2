(* internal: structure Wasi
   int: int32 *)

(* Raw memory, errors and writing: as much of WASI as every program needs.

   Raw memory holds nothing between calls. The addresses from 0 are for a call's small arguments
   and results, and those from `transfer` for the bytes that are read or written. *)
structure Wasi =
struct
  val transfer = 0x10000
  val transferSize = 0x10000

  val load8 = _prim "memory.load8" : int -> int
  val load32 = _prim "memory.load32" : int -> int
  val load64 = _prim "memory.load64" : int -> int64
  val store8 = _prim "memory.store8" : int * int -> unit
  val store32 = _prim "memory.store32" : int * int -> unit
  val store64 = _prim "memory.store64" : int * int64 -> unit
  val toMemory = _prim "array.to_memory" : int * char array * int * int -> unit
  val fromMemory = _prim "array.from_memory" : char array * int * int * int -> unit

  fun loadString (address, n) =
    let val a = Raw32.new n
    in fromMemory (a, 0, address, n); Raw32.freeze a end

  datatype syserror = Errno of int
  datatype iodesc = Descriptor of int
  exception SysErr of string * syserror option
  exception Io of {name : string, function : string, cause : exn}

  fun exit status =
    ((_import "wasi_snapshot_preview1" "proc_exit" : int -> unit) status;
     (_prim "trap" : unit -> unit) ())

  (* The messages of the errors that writing can meet. Errno has the rest, which are many bytes. *)
  fun writeMessage 8 = "Bad file descriptor"
    | writeMessage 22 = "File too large"
    | writeMessage 51 = "No space left on device"
    | writeMessage _ = "Input/output error"

  val fdWrite = _import "wasi_snapshot_preview1" "fd_write" : int * int * int * int -> int

  (* Writes all of a span and gives the error number. A closed pipe ends the program with the
     status that shells report for it. *)
  fun write (fd, bytes, start, n) =
    if n = 0 then 0
    else
      let val count = if n < transferSize then n else transferSize
      in
        toMemory (transfer, bytes, start, count);
        store32 (0, transfer);
        store32 (4, count);
        case fdWrite (fd, 0, 1, 8) of
          0 => write (fd, bytes, Raw32.++ (start, load32 8), Raw32.-- (n, load32 8))
        | errno =>
            if errno = 6 (* again *) orelse errno = 27 (* intr *) then write (fd, bytes, start, n)
            else (if errno = 64 (* pipe *) then exit 141 else (); errno)
      end

  fun writeString (fd, s) = write (fd, Raw32.thaw s, 0, Raw32.size s)
end
