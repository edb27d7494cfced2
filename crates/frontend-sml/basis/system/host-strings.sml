(* internal: structure HostStrings *)

(* The program's arguments and environment. *)
structure HostStrings =
struct
  local
    fun fetch (getSizes, get) =
      let
        val () = Errno.check (getSizes (0, 4))
        val (count, bytes) = (Wasi.load32 0, Wasi.load32 4)
        fun terminator address =
          if Wasi.load8 address = 0 then address else terminator (address + 1)
        fun load index =
          if index = count then []
          else
            let val address = Wasi.load32 (4 * index)
            in Wasi.loadString (address, terminator address - address) :: load (index + 1) end
      in
        if 4 * count + bytes > Wasi.transfer + Wasi.transferSize then Errno.fail Errno.tooBig
        else (Errno.check (get (0, 4 * count)); load 0)
      end
  in
    fun arguments () =
      fetch (_import "wasi_snapshot_preview1" "args_sizes_get" : int32 * int32 -> int32,
             _import "wasi_snapshot_preview1" "args_get" : int32 * int32 -> int32)

    fun variable name =
      let
        val prefix = name ^ "="
        fun find [] = NONE
          | find (binding :: rest) =
              if TextSpan.isPrefix (prefix, Block.ofVector binding)
              then SOME (StringKernel.extract (binding, size prefix, NONE))
              else find rest
      in
        find (fetch (_import "wasi_snapshot_preview1" "environ_sizes_get" : int32 * int32 -> int32,
                     _import "wasi_snapshot_preview1" "environ_get" : int32 * int32 -> int32))
      end
  end
end
