(* public: signature OS_FILE_SYS
   internal: structure OSFileSys *)

signature OS_FILE_SYS =
sig
  type dirstream
  val openDir : string -> dirstream
  val readDir : dirstream -> string option
  val rewindDir : dirstream -> unit
  val closeDir : dirstream -> unit
  val chDir : string -> unit
  val getDir : unit -> string
  val mkDir : string -> unit
  val rmDir : string -> unit
  val isDir : string -> bool
  val isLink : string -> bool
  val readLink : string -> string
  val fullPath : string -> string
  val realPath : string -> string
  val modTime : string -> TimeKernel.time
  val fileSize : string -> int64
  val setTime : string * TimeKernel.time option -> unit
  val remove : string -> unit
  val rename : {old : string, new : string} -> unit
  datatype access_mode = A_READ | A_WRITE | A_EXEC
  val access : string * access_mode list -> bool
  val tmpName : unit -> string
  eqtype file_id
  val fileId : string -> file_id
  val hash : file_id -> word
  val compare : file_id * file_id -> order
end

structure OSFileSys :> OS_FILE_SYS =
struct
  type path = int32 * int32 * int32

  val createDirectory = _import "wasi_snapshot_preview1" "path_create_directory" : path -> int32
  val removeDirectory = _import "wasi_snapshot_preview1" "path_remove_directory" : path -> int32
  val unlinkFile = _import "wasi_snapshot_preview1" "path_unlink_file" : path -> int32
  val pathRename =
    _import "wasi_snapshot_preview1" "path_rename"
      : int32 * int32 * int32 * int32 * int32 * int32 -> int32
  val pathReadlink =
    _import "wasi_snapshot_preview1" "path_readlink"
      : int32 * int32 * int32 * int32 * int32 * int32 -> int32
  val pathFilestat =
    _import "wasi_snapshot_preview1" "path_filestat_get"
      : int32 * int32 * int32 * int32 * int32 -> int32
  val pathSetTimes =
    _import "wasi_snapshot_preview1" "path_filestat_set_times"
      : int32 * int32 * int32 * int32 * int64 * int64 * int32 -> int32
  val randomGet = _import "wasi_snapshot_preview1" "random_get" : int32 * int32 -> int32

  open Listing

  fun status {followLinks} path =
    let val (fd, address, n) = Folders.argument path
    in
      Errno.check (pathFilestat (fd, if followLinks then 1 else 0, address, n, 0));
      Descriptor.loadStatus ()
    end

  fun target path = status {followLinks = true} path
  fun isDir path = #kind (target path) = Descriptor.Directory
  fun isLink path = #kind (status {followLinks = false} path) = Descriptor.Link
  fun fileSize path = #size (target path)
  fun modTime path = TimeKernel.fromNanoseconds (#modified (target path))

  fun mkDir path = Errno.check (createDirectory (Folders.argument path))
  fun rmDir path = Errno.check (removeDirectory (Folders.argument path))
  fun remove path = Errno.check (unlinkFile (Folders.argument path))

  fun rename {old, new} =
    let
      val (old, new) = (Folders.resolve old, Folders.resolve new)
      val ((oldFd, oldAt, m), (newFd, newAt, n)) =
        (Folders.pass (256, old), Folders.pass (Wasi.transfer, new))
    in Errno.check (pathRename (oldFd, oldAt, m, newFd, newAt, n)) end

  fun readLink path =
    let val (fd, address, n) = Folders.argument path
    in
      Errno.check (pathReadlink (fd, address, n, Wasi.transfer, Wasi.transferSize, 0));
      Wasi.loadString (Wasi.transfer, Wasi.load32 0)
    end

  fun setTime (path, time) =
    let
      val (fd, address, n) = Folders.argument path
      (* The flags ask for both times: as given, or the present. *)
      val (nanoseconds, flags) =
        case time of
          SOME time => (TimeKernel.toNanoseconds time handle Overflow => ~1, 5)
        | NONE => (0, 10)
    in
      if nanoseconds < 0 then Errno.fail Errno.invalid
      else Errno.check (pathSetTimes (fd, 1, address, n, nanoseconds, nanoseconds, flags))
    end

  val mostLinks = 40

  (* The place of a path that exists, without links. Those above the opened folders are unseen. *)
  fun physical path =
    let
      fun walk (place, [], _) = (ignore (target (Place.toString place)); place)
        | walk (place, arc :: rest, links) =
            let
              val next = Place.step (arc, place)
              val name = Place.toString next
            in
              if not (isSome (Folders.enclosing (next, [])) andalso isLink name)
              then walk (next, rest, links)
              else if links = mostLinks then Errno.fail Errno.loop
              else enter (place, readLink name, rest, links + 1)
            end
      and enter (place, path, rest, links) =
        walk (Place.origin (place, path), Place.arcs path @ rest, links)
    in enter (!(Folders.current ()), path, [], 0) end

  fun getDir () = Place.toString (!(Folders.current ()))
  fun fullPath path = Place.toString (physical path)

  fun realPath path =
    if OSPath.isAbsolute path then fullPath path
    else OSPath.mkRelative {path = fullPath path, relativeTo = getDir ()}

  fun chDir path =
    if isDir path then Folders.current () := physical path else Errno.fail Errno.notDirectory

  datatype access_mode = A_READ | A_WRITE | A_EXEC

  (* WASI shows no permissions, so they are found by trying. Only a folder counts as executable. *)
  fun access (path, modes) =
    let
      val {kind, ...} = target path
      fun opens how = kind <> Descriptor.Regular orelse (Descriptor.close (how path); true)
      fun allows A_READ = opens File.openToRead
        | allows A_WRITE = opens File.openToUpdate
        | allows A_EXEC = kind = Descriptor.Directory
    in List.all allows modes end
    handle Wasi.SysErr _ => false

  (* Creates the file, in the folder for temporary files if the program may use it. *)
  fun tmpName () =
    let
      val usual = getOpt (HostStrings.variable "TMPDIR", "/tmp")
      val folder = fullPath (if (isDir usual handle Wasi.SysErr _ => false) then usual else ".")
      fun letter i = chr (ord #"a" + Raw.fromInt32 (Wasi.load8 (Raw.toInt32 i)) mod 26)
      val letters = 16
      val () = Errno.check (randomGet (0, Raw.toInt32 letters))
      val path = OSPath.concat (folder, "sml-" ^ Raw.freeze (Block.tabulate (letters, letter)))
    in Descriptor.close (File.openNew path); path end

  type file_id = int64 * int64

  fun fileId path = let val {device, inode, ...} = target path in (device, inode) end

  fun hash (device, inode) =
    Bits.narrowWord (Bits.unsigned64 inode + 0w31 * Bits.unsigned64 device)

  fun compare (a as (device, inode) : file_id, b as (otherDevice, otherInode)) =
    if a = b then EQUAL
    else if device < otherDevice orelse device = otherDevice andalso inode < otherInode then LESS
    else GREATER
end
